import { z } from 'zod';
import type { Listener } from '../../../play/listeners.ts';
import {
  type DayRanking,
  dayScore,
  readDayRanking,
  withDayResult,
} from '../../../records/day-ranking.ts';
import { indexes } from '../../../records/keys.ts';
import type { DocumentKind } from '../../../store/document.ts';
import { isInOwnBucket, type Store } from '../../../store/store.ts';
import { netOf } from '../tally.ts';
import { DAILY_DICE, type DailyDice } from './state.ts';

const schema = z.object({
  name: z.string(),
  results: z.array(z.object({ day: z.int(), at: z.number(), net: z.int(), hasQuad: z.boolean() })),
});

const keyOf = (guildId: string, userId: string): string => `dice-scores:${guildId}:${userId}`;
const scoresRanking = (guildId: string, day: number): string => `dice-scores:${guildId}:${day}`;
const quadsRanking = (guildId: string, day: number): string => `quads:${guildId}:${day}`;

/** One player's latest scores in a server's daily dice. */
export const diceScoresKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'dice-scores',
  format: 1,
  schema,
  belongsAt: isInOwnBucket(/^dice-scores:\d+:\d+$/),
  listings(key, scores) {
    const [, guildId = '', member = ''] = key.split(':');
    return [
      { ranking: indexes.ofPerson(member), member: key },
      { ranking: indexes.records(guildId), member: key },
      ...(scores?.results ?? []).flatMap((result) => [
        {
          ranking: scoresRanking(guildId, result.day),
          member,
          score: () => dayScore(result.net, result),
        },
        {
          ranking: quadsRanking(guildId, result.day),
          member,
          score: () => (result.hasQuad ? dayScore(0, result) : undefined),
        },
      ]),
    ];
  },
};

export const keepDiceScores: Listener = {
  async onEnded(transaction, { kind, state, place: { guildId } }, now) {
    if (kind !== DAILY_DICE || !guildId) return undefined;
    const { player, day, hands } = state as DailyDice;
    const key = keyOf(guildId, player.id);
    const result = { day, at: now, net: netOf(hands), hasQuad: hands.Quad !== undefined };
    await transaction.unlessCorrupt(async () => {
      const results = withDayResult((await transaction.get(diceScoresKind, key))?.results, result);
      transaction.put(diceScoresKind, key, { name: player.name, results });
    });
    return undefined;
  },
};

/** The highest first, and of equals the earliest. */
export const readDiceScores = readerOf(scoresRanking);
/** Those who rolled one, the earliest to finish first. */
export const readQuads = readerOf(quadsRanking);

function readerOf(rankingOf: typeof scoresRanking) {
  return (
    store: Store,
    scope: string,
    day: number,
    limit: number,
  ): Promise<DayRanking<{ net: number }>> =>
    readDayRanking(store, { kind: diceScoresKind, keyOf, rankingOf, scope, day, limit });
}
