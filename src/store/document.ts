/** The version of every stored document. A change of shape raises it and adds a migration. */
const FORMAT = 1;

/** Throws unless the value is a valid `T`: a zod schema, or a function that also needs the key. */
export type Shape<T> = { parse(stored: unknown): T } | ((stored: unknown, key: string) => T);

/** A document that is corrupt, or from a newer release. It is never overwritten. */
export class UnreadableDocument extends Error {
  constructor(
    readonly key: string,
    readonly isNewer: boolean,
    options?: ErrorOptions,
  ) {
    super(`Stored document ${key} is ${isNewer ? 'of a newer format' : 'corrupt'}`, options);
  }
}

export function encode(value: object): string {
  return JSON.stringify({ format: FORMAT, ...value });
}

export function decode<T>(key: string, text: string, shape: Shape<T>): T {
  let format: unknown;
  try {
    const stored: unknown = JSON.parse(text);
    if (typeof stored === 'object' && stored && 'format' in stored) format = stored.format;
    if (format !== FORMAT) throw new Error(`Expected format ${FORMAT}`);
    return typeof shape === 'function' ? shape(stored, key) : shape.parse(stored);
  } catch (cause) {
    if (cause instanceof UnreadableDocument) throw cause;
    throw new UnreadableDocument(key, typeof format === 'number' && format > FORMAT, { cause });
  }
}
