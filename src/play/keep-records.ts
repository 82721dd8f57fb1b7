import type { RecordKinds } from '../records/documents.ts';
import { keysOfResults, RecordKeeper } from '../records/record-keeper.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Listener } from './listeners.ts';
import { tallyScopeOf } from './place.ts';
import type { StoredGame } from './stored-game.ts';

/** Adds each game's results to the tallies and ratings. */
export function keepRecords(kinds: RecordKinds): Listener {
  const keeperFor = (transaction: Transaction, { place }: StoredGame): RecordKeeper =>
    new RecordKeeper(kinds, transaction, tallyScopeOf(place));
  return {
    readsAtEnd: ({ rules, state, place }) => keysOfResults(rules, state, tallyScopeOf(place)),
    async onChanged(transaction, game, before) {
      const { results } = game.rules;
      await keeperFor(transaction, game).addScores(
        results.scores(before.state),
        results.scores(game.state),
      );
    },
    onAnnulled: (transaction, game) =>
      keeperFor(transaction, game).takeBack(game.rules, game.state, game),
    async onEnded(transaction, game, now) {
      return {
        ratings: await keeperFor(transaction, game).addEnding(game.rules, game.state, now),
      };
    },
  };
}
