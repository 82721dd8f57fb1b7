import type { Transaction } from '../../../store/transaction.ts';
import { FORGOTTEN, nameOf } from '../../../ui/person.ts';
import { historyKey, historyKind } from '../history/stored.ts';
import { playedGames } from './state.ts';
import { insightsKey, insightsKind, practiceKey, practiceKind } from './stored.ts';
import type { Player } from './view.ts';

/** Reads all that is stored of a player's games, in one round trip. */
export async function openPlayer(
  transaction: Transaction,
  scope: string,
  id: string,
): Promise<Player> {
  await transaction.load([historyKey, insightsKey, practiceKey].map((keyOf) => keyOf(scope, id)));
  const history = await transaction.get(historyKind, historyKey(scope, id));
  return {
    id,
    name: nameOf(history ? { id, name: history.name } : FORGOTTEN),
    games: playedGames(history?.games ?? []),
    insights: await transaction.get(insightsKind, insightsKey(scope, id)),
    practice: await transaction.get(practiceKind, practiceKey(scope, id)),
  };
}
