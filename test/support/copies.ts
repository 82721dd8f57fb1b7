import { gameStore } from '../../src/app/documents.ts';
import type { Match } from '../../src/games/connect4/state.ts';
import { updateLiveGames } from '../../src/play/live-games.ts';
import { bucketAt, type Place } from '../../src/play/place.ts';
import type { StoredGame } from '../../src/play/stored-game.ts';
import { decode } from '../../src/store/document.ts';
import { BUCKETS, type Store } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';

export async function someGame(store: Store) {
  for await (const { key, text } of store.documents()) {
    if (key.startsWith('game:')) return gameStore.open(key, decode(gameStore.kind, key, text));
  }
  throw new Error('No game is stored');
}

/** Stores a copy of a match in each place, between new players and with no token. */
export async function copyMatch(
  store: Store,
  original: StoredGame,
  places: Place[],
  change: Partial<Match>,
  rest: Partial<StoredGame> = {},
) {
  const copies = places.map((place, index) => {
    const id = `${10_000 + index}`;
    const [red, black] = [1, 2].map((seat) => ({ id: `${id}${seat}`, name: 'Player' }));
    const state = { ...(original.state as Match), red, black, ...change };
    const chat = { paints: 1, message: { id } };
    return { ...original, id, place, state, chat, ...rest };
  });
  const storeIn = (bucket: number) =>
    transact(store, bucket, async (transaction) => {
      for (const copy of copies.filter(({ place }) => bucketAt(place) === bucket)) {
        gameStore.put(transaction, copy);
        await updateLiveGames(transaction, undefined, copy);
      }
    });
  await Promise.all(Array.from({ length: BUCKETS }, (_, bucket) => storeIn(bucket)));
}
