/** A document's place in a ranking. An index is a ranking whose members are keys. */
export interface Listing<T> {
  readonly ranking: string;
  readonly member: string;
  /** Undefined leaves the document out. Without this function, its score is 0. */
  score?(value: T): number | undefined;
}

/** All that the bot must know of one kind of stored document. src/app/documents.ts lists them. */
export interface DocumentKind<T extends object = object> {
  /** The first word of its keys. */
  readonly prefix: string;
  /** Every write is in this format. A higher one is left alone, which protects it after a rollback. */
  readonly format: number;
  /** Turns a value of format `from` into one of the next format. Without this, it needs no change. */
  upgrade?(from: number, value: object): object;
  /** Only checks: the stored value is used as it is, so unknown fields stay and defaults do nothing. */
  readonly schema: { parse(stored: unknown): T };
  /** As many as can should follow from the key alone, so that even a corrupt document can be erased. */
  listings?(key: string, value?: T): Listing<T>[];
  /** When it next needs attention. */
  wakeAt?(value: T): number | undefined;
  /**
   * Documents that are made from this one, and are deleted with it, unread. If each is written only
   * by a commit that has read this one, none can outlive it.
   */
  dependents?(key: string): { kind: DocumentKind; key: string }[];

  /** It can be rebuilt from others, or belongs to this store alone, so a backup leaves it out. */
  readonly isLeftOutOfBackups?: boolean;
  /** An import refuses a document for which this is false. */
  belongsAt?(key: string, bucket: number, value: T): boolean;
}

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

/** A kind that is not on the list is from a newer release. */
export function kindOf<Kind extends DocumentKind>(kinds: readonly Kind[], key: string): Kind {
  const kind = kinds.find(({ prefix }) => key.startsWith(`${prefix}:`));
  if (!kind) throw new UnreadableDocument(key, true);
  return kind;
}

export function encode(kind: DocumentKind, value: object): string {
  return JSON.stringify({ format: kind.format, ...value });
}

export function decode<T extends object>(kind: DocumentKind<T>, key: string, text: string): T {
  let isNewer = false;
  try {
    const { format, ...stored } = JSON.parse(text) as Record<string, unknown>;
    isNewer = typeof format === 'number' && format > kind.format;
    if (typeof format !== 'number' || format < 1 || isNewer)
      throw new Error(`Expected format ${kind.format}`);
    let value: object = stored;
    for (let from = format; from < kind.format; from++)
      value = kind.upgrade?.(from, value) ?? value;
    kind.schema.parse(value);
    return value as T;
  } catch (cause) {
    throw new UnreadableDocument(key, isNewer || cause instanceof FromNewerRelease, { cause });
  }
}

/** For a schema to throw at something that only a later release can have written. */
export class FromNewerRelease extends Error {}
