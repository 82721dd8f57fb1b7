import { historyKey, historyKind } from '../../src/games/connect4/history/stored.ts';
import { positionAfter } from '../../src/games/connect4/rules.ts';
import type { Person } from '../../src/playground/discord/model.ts';
import { bucketOf, type Store } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import type { Chat } from './chat.ts';

/** Stores finished games as if Ada and Ben had played them, newest first. They take turns at red. */
export function storeHistories(chat: Chat, store: Store, played: readonly string[]) {
  const { ada, ben, discord } = chat;
  const server = chat.channel.guildId as string;
  const ids = played.map(() => discord.newId());
  const historyOf = ({ name }: Person, opponent: Person, seat: number) => ({
    name,
    games: played.map((notation, at) => {
      const colour = at % 2 === seat ? 'red' : 'black';
      const { outcome } = positionAfter(notation);
      return {
        id: ids[at] as string,
        at: Date.now() - (at + 1) * 3_600_000,
        colour,
        opponent: { id: opponent.id, name: opponent.name },
        result: outcome === 'tie' ? 'tied' : outcome === colour ? 'won' : 'lost',
        notation,
      } as const;
    }),
  });
  return transact(store, bucketOf(server), async (transaction) => {
    transaction.put(historyKind, historyKey(server, ada.id), historyOf(ada, ben, 0));
    transaction.put(historyKind, historyKey(server, ben.id), historyOf(ben, ada, 1));
  });
}
