import { decode, type Shape } from './document.ts';
import type { Store } from './store.ts';

export async function readDocument<T>(
  store: Store,
  bucket: number,
  key: string,
  shape: Shape<T>,
): Promise<T | undefined> {
  const [text] = await store.read(bucket, [key]);
  return text === undefined ? undefined : decode(key, text, shape);
}

/** For lists, which one bad document must not spoil: it is logged, and reads as absent. */
export async function readAllReadable<T>(
  { store, log }: Reader,
  bucket: number,
  keys: readonly string[],
  shape: Shape<T>,
): Promise<(T | undefined)[]> {
  const texts = await store.read(bucket, keys);
  return keys.map((key, index) => {
    const text = texts[index];
    try {
      return text === undefined ? undefined : decode(key, text, shape);
    } catch (error) {
      log.error(error);
      return undefined;
    }
  });
}

export interface Reader {
  readonly store: Store;
  readonly log: { error(error: unknown): void };
}
