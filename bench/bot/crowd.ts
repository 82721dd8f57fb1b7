import { setTimeout as sleep } from 'node:timers/promises';
import type { Defer } from '../../test/support/scratch.ts';
import { type Fours, startFours } from './fours.ts';
import { closedLoop } from './load.ts';
import { Match } from './match.ts';
import { Mould } from './mould.ts';
import type { Seats } from './venue.ts';

export const SERVERS = 2000;
const OPENING_MOVES = 14;
const SAMPLE_SIZE = 1000;
const QUICK_WIN = '1212121';
/** Twelve players, which is more than a tally shows. */
const FINISHED_GAMES = 6;

/** A bot with many live games. */
export interface Crowd {
  readonly bot: Fours;
  /** Spread evenly over all the games. */
  readonly sample: Match[];
  /** In a channel that has a full tally. */
  readonly ranked: Seats;
  readonly redisBytesEach: number;
}

export async function gatherCrowd(defer: Defer, games: number): Promise<Crowd> {
  const bot = await startFours(defer, SERVERS);
  const { venue, redis } = bot;
  const emptyBytes = await redis.usedMemory();
  const first = await Match.start(bot);
  while (first.chips < OPENING_MOVES) await first.move();
  // The last paint must be confirmed, or every copy would be owed a repaint.
  await sleep(500);
  const mould = await Mould.of(bot, first);

  const sample: Match[] = [];
  await closedLoop({ count: games - 1, width: 200 }, async (index) => {
    const match = await mould.cast();
    // Proves the copy live, gives it a token of its own, and takes it through the bot's memory.
    await match.move();
    if (index % (games / SAMPLE_SIZE) === 0) sample.push(match);
    // The bot never hears of this. It keeps pauses for garbage out of the load generator.
    else venue.discord.deleteMessage(match.board.id);
  });
  // Redis shrinks its clients' buffers once they are idle.
  await sleep(3000);
  const redisBytesEach = ((await redis.usedMemory()) - emptyBytes) / games;

  await closedLoop({ count: FINISHED_GAMES, width: FINISHED_GAMES }, async () => {
    const match = await Match.start(bot, venue.newSeats(first.seats.channel), QUICK_WIN);
    while (match.movesLeft > 0) await match.move();
  });
  return { bot, sample, ranked: first.seats, redisBytesEach };
}
