// The loads that need more pages than a browser could hold.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Defer } from '../../test/support/scratch.ts';
import type { Fours } from '../bot/fours.ts';
import { Match } from '../bot/match.ts';
import { type Pace, roundRobin, runAtPace, runConcurrently } from '../bot/pacing.ts';
import { GAMES, GENTLE } from '../bot/trials.ts';
import { withCleanUp } from '../support/clean-up.ts';
import { sum } from '../support/statistics.ts';
import { Audience, LONG_GAME } from './audience.ts';
import { startLinkedMatch } from './bot.ts';

export const WATCHED = { watchers: 1000, games: 5, perSecond: 10 };
export const MANY = { games: 500, perSecond: 250, seconds: 12 };
const GAMES_WITH_ONE_WATCHER = 3;
const WARM_UP_SECONDS = 2;
/** The bot still writes after a page opens or a board shows. */
const SETTLE_MS = 200;

/** Click to board, as `speed` measures it. */
export async function timeChat(bot: Fours): Promise<number[]> {
  return timeMoves(await startMany(GAMES, () => Match.start(bot)), GENTLE);
}

/** The same games and pace as chat's, and then many more of both. */
export async function timePairs(defer: Defer, bot: Fours) {
  const seat = async () => Audience.seat(defer, (await startLinkedMatch(bot)).links);
  const first = await startMany(GAMES, seat);
  const gentle = await timeMoves(first, GENTLE);
  const all = [...first, ...(await startMany(MANY.games - GAMES, seat))];
  return { gentle, many: await timeMoves(all, MANY) };
}

export async function timeWatchers(bot: Fours) {
  const [alone, crowded] = [[], []] as [Watched[], Watched[]];
  // In turn, so that both meet the same work in the background.
  for (let game = 0; game < WATCHED.games; game++) {
    if (game < GAMES_WITH_ONE_WATCHER) alone.push(await playWatched(bot, 1));
    crowded.push(await playWatched(bot, WATCHED.watchers));
  }
  // The least, since a scan of the store falls into some games and not others.
  const commandsOf = (games: Watched[]) => Math.min(...games.map(({ commands }) => commands));
  return {
    times: crowded.flatMap(({ times }) => times),
    commands: { alone: commandsOf(alone), crowded: commandsOf(crowded) },
  };
}

interface Watched {
  readonly times: number[];
  /** For each move, from before the first watcher comes until chat has caught up. */
  readonly commands: number;
}

function playWatched(bot: Fours, watchers: number): Promise<Watched> {
  const commandsSoFar = async () => {
    await sleep(SETTLE_MS);
    return sum(Object.values(await bot.redis.commands()));
  };
  return withCleanUp(async (defer) => {
    const { match, links } = await startLinkedMatch(bot);
    const audience = await Audience.seat(defer, links);
    const before = await commandsSoFar();
    await audience.addWatchers(defer, links.watch, watchers);
    const { perSecond } = WATCHED;
    const pace = { perSecond, seconds: LONG_GAME.length / perSecond };
    const times = await runAtPace(pace, () => audience.move());
    await bot.servers.until(match.board.id, (board) => bot.chipsOn(board) === times.length);
    return { times, commands: ((await commandsSoFar()) - before) / times.length };
  });
}

async function startMany<Game>(count: number, start: () => Promise<Game>): Promise<Game[]> {
  const games: Game[] = [];
  await runConcurrently({ count, width: 50 }, async () => games.push(await start()));
  return games;
}

async function timeMoves(games: readonly { move(): Promise<unknown> }[], pace: Pace) {
  let turn = 0;
  const move = () => roundRobin(games, turn++).move();
  await runAtPace({ ...pace, seconds: WARM_UP_SECONDS }, move);
  return runAtPace(pace, move);
}
