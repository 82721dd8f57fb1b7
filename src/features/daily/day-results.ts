import { type Calendar, todayIn } from '../../base/calendar.ts';
import { readServerStreak, readSolvers } from '../../games/connect4/puzzle/results/stored.ts';
import { readDiceScores, readQuads } from '../../games/dice/daily/stored.ts';
import type { Store } from '../../store/store.ts';
import type { Person } from '../../ui/person.ts';

const MOST_SOLVERS = 20;
const MOST_QUADS = 5;

export interface DayResults {
  /** The best of them: fewest tries first, and of equals the earliest. */
  readonly solvers: readonly { readonly player: Person; readonly tries: number }[];
  readonly solverCount: number;
  /** Days in a row on which someone solved the puzzle. It is 0 once it has ended. */
  readonly streak: number;
  readonly bestDice?: { readonly player: Person; readonly net: number };
  /** The first of those who rolled one in the daily dice. */
  readonly quads: readonly Person[];
  readonly quadCount: number;
}

/** `day` is yesterday or today, since a player's older results are not kept. */
export async function readDayResults(
  store: Store,
  guildId: string,
  day: number,
  calendar: Calendar,
  now: number,
): Promise<DayResults> {
  const [solvers, streak, dice] = await Promise.all([
    readSolvers(store, guildId, day, MOST_SOLVERS),
    readServerStreak(store, guildId, day, todayIn(calendar, now)),
    readDiceScores(store, guildId, day, 1),
  ]);
  const quads = dice.size > 0 ? await readQuads(store, guildId, day, MOST_QUADS) : undefined;
  return {
    solvers: solvers.leaders,
    solverCount: solvers.size,
    streak,
    bestDice: dice.leaders[0],
    quads: quads?.leaders.map(({ player }) => player) ?? [],
    quadCount: quads?.size ?? 0,
  };
}
