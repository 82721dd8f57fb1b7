// The work whose cost must not grow with the number of games.
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { openStore } from '../../src/config/open-store.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { EVERY_BUCKET } from '../../src/store/store.ts';
import { textOf } from '../../test/support/reading.ts';
import { median } from '../support/statistics.ts';
import type { BusyBot } from './busy-bot.ts';
import { type Cost, costOfEach } from './cost.ts';
import { roundRobin, runAtPace } from './pacing.ts';

const PACE = { perSecond: 300, seconds: 1 };
const SCANS = 50;

export type Round = Cost & { readonly medianMs: number };

export interface Workload {
  readonly timeName: string;
  readonly cpuName: string;
  run(busy: BusyBot, round: number): Promise<Round>;
}

export const WORKLOADS: Workload[] = [
  {
    timeName: 'A move',
    cpuName: 'A move',
    run: (busy, round) =>
      repeat(busy, (index) => roundRobin(busy.sample, round * PACE.perSecond + index).move()),
  },
  { timeName: '`/tally`', cpuName: '`/tally`', run: (busy) => repeat(busy, () => tally(busy)) },
  { timeName: 'A scan', cpuName: 'An idle second', run: idle },
];

async function repeat({ bot }: BusyBot, act: (index: number) => Promise<void>): Promise<Round> {
  let times: number[] = [];
  const cost = await costOfEach(bot, async () => {
    times = await runAtPace(PACE, act);
    return times.length;
  });
  return { ...cost, medianMs: median(times) };
}

async function tally({ bot, ranked: { red, channel } }: BusyBot): Promise<void> {
  const answer = await bot.servers.discord.command({ user: red, channel, name: 'tally' }).answered;
  const text = answer.type !== 'failed' && answer.message ? textOf(answer.message) : '';
  if (text.match(/`#\d+`/g)?.length !== 10)
    throw new Error(`Expected a full tally, but got "${text}"`);
}

async function idle({ bot }: BusyBot): Promise<Round> {
  // With the pause in `costOfEach`, this makes one second.
  const cost = await costOfEach(bot, () => sleep(900, 1));
  return { ...cost, medianMs: median(await timeScans(bot.redis.url)) };
}

/** A scan cannot be timed from outside the bot, so this makes the same call on the same store. */
async function timeScans(url: string): Promise<number[]> {
  const store = await openStore(parseSettings({ REDIS_URL: url }), 'bot', pino({ enabled: false }));
  try {
    const times: number[] = [];
    while (times.length < SCANS) {
      const start = performance.now();
      await store.nextWakes(EVERY_BUCKET);
      times.push(performance.now() - start);
    }
    return times;
  } finally {
    await store.close();
  }
}
