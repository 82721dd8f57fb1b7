import { bucketAt } from '../play/place.ts';
import type { DocumentKind } from '../store/document.ts';
import type { Store } from '../store/store.ts';
import { transact } from '../store/transaction.ts';
import type { Screen } from '../ui/screen.ts';
import type { Interaction } from './interaction.ts';

/** The document that remembers which interaction shared something. */
interface Shareable<T extends object> {
  readonly kind: DocumentKind<T>;
  readonly key: string;
  sharerIn(value: T): string | undefined;
  withSharer(value: T, interactionId: string | undefined): T;
}

/** Posts a screen in the channel, once. Returns false if it has been shared before. */
export async function share<T extends object>(
  store: Store,
  { id, place, reply }: Interaction,
  shareable: Shareable<T>,
  screen: Screen,
): Promise<boolean> {
  const { kind, key } = shareable;
  /** Returns who had shared it before. */
  const swapSharer = (from?: string, to?: string): Promise<string | undefined> =>
    transact(store, bucketAt(place), async (transaction) => {
      const value = await transaction.get(kind, key);
      const sharer = value && shareable.sharerIn(value);
      if (value && sharer === from) transaction.put(kind, key, shareable.withSharer(value, to));
      return sharer;
    });

  const earlier = await swapSharer(undefined, id);
  // Another process heard this interaction first.
  if (earlier === id) reply.ignore();
  if (earlier) return earlier === id;
  if ((await reply.post(screen)).status !== 'shown') await swapSharer(id, undefined);
  return true;
}
