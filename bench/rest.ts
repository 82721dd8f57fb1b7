// What a bot costs its store: at rest, by the round trip, and over a busy month.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PRUNE_SERVERS, schedule } from '../src/scheduler/jobs/job.ts';
import { connectRedis } from '../src/store/redis/connection.ts';
import { RedisStore } from '../src/store/redis/store.ts';
import { BUCKETS } from '../src/store/store.ts';
import { transact } from '../src/store/transaction.ts';
import { setStage, silent, spawnBot } from '../test/support/bots.ts';
import { startRelay } from '../test/support/relay.ts';
import type { Defer } from '../test/support/scratch.ts';
import { MeasuredRedis } from './bot/measured-redis.ts';
import { withCleanUp } from './support/clean-up.ts';
import { progress } from './support/progress.ts';
import { median } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const DAY_S = 86_400;
const MONTH_S = 30 * DAY_S;
/** By then a new process has stopped searching for others' wakes. */
const SETTLE_S = 60;
/** It ends before the waiting game's reminder, which is no rest. Rarer work is added at its rate. */
const IDLE_S = 300;
const LONE_ANNOUNCEMENTS_A_DAY = DAY_S / 600;
const METRICS_REQUESTS = 20;
const AWAY_MS = 100;
const BUSY_GAMES_A_DAY = 50;
/** Red wins with the 21st move. */
const GAME = `${'1324576'.repeat(2)}6767676`;

async function botOn(defer: Defer, REDIS_URL?: string, settings = {}) {
  const stage = await setStage(defer, 'embedded', {});
  const env = { ...stage.env, REDIS_URL, ...settings };
  return { chat: stage.chat, env, bot: await spawnBot(defer, env) };
}

/** How much a count grows in a second, while a daily game waits. */
async function idleRate(
  defer: Defer,
  url: string | undefined,
  count: (pid?: number) => Promise<number>,
  processes = 1,
) {
  const { chat, env, bot } = await botOn(defer, url);
  await chat.drop(await chat.startMatch(chat.ada, chat.ben, chat.channel, { pace: 'daily' }), '12');
  for (let started = 1; started < processes; started++) await spawnBot(defer, env);
  await sleep(SETTLE_S * 1000);
  const before = await count(bot.process.pid);
  await sleep(IDLE_S * 1000);
  return ((await count(bot.process.pid)) - before) / IDLE_S;
}

async function idleCommandsAMonth(defer: Defer, processes: number) {
  const redis = await MeasuredRedis.start(defer);
  const count = async () => total(await redis.commands());
  const rate = await idleRate(defer, redis.url, count, processes);
  const scans = processes * BUCKETS;
  const announcements = processes === 1 ? LONE_ANNOUNCEMENTS_A_DAY : 0;
  const daily = scans + announcements + (await commandsToCheckServers(defer, redis));
  return rate * MONTH_S + 30 * daily;
}

/** Brings the daily check of servers forward. The few commands that this takes are counted too. */
async function commandsToCheckServers(defer: Defer, redis: MeasuredRedis) {
  const store = new RedisStore(await connectRedis(redis.url, silent), 'fours');
  defer(() => store.close());
  const before = total(await redis.commands());
  await transact(store, 0, async (change) => schedule(change, PRUNE_SERVERS, Date.now()));
  await sleep(15_000);
  const commands = total(await redis.commands()) - before;
  if (commands < BUCKETS) throw new Error('The check of servers did not run');
  return commands;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function commandsAMetricsRequest(defer: Defer) {
  const redis = await MeasuredRedis.start(defer);
  const port = await freePort();
  await botOn(defer, redis.url, { METRICS_PORT: `${port}` });
  await sleep(SETTLE_S * 1000);
  const before = total(await redis.commands());
  for (let request = 0; request < METRICS_REQUESTS; request++) {
    const page = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    if (!page.includes('fours_overdue_deadlines 0')) throw new Error(`No metrics: ${page}`);
  }
  return (total(await redis.commands()) - before) / METRICS_REQUESTS;
}

async function idleBytesADay(defer: Defer) {
  const written = async (pid?: number) =>
    Number(/^write_bytes: (\d+)/m.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))?.[1]);
  return (await idleRate(defer, undefined, written)) * DAY_S;
}

/** From click to board, in units of the delay, which dwarfs all else. */
async function roundTrips(defer: Defer) {
  const redis = await MeasuredRedis.start(defer);
  const relay = await startRelay(defer, Number(new URL(redis.url).port), AWAY_MS);
  const { chat } = await botOn(defer, relay.url);
  const [moves, wins]: [number[], number[]] = [[], []];
  for (let game = 0; game < 3; game++) {
    const board = await chat.startMatch();
    for (const [at, column] of '1212121'.split('').entries()) {
      // The last paint is confirmed meanwhile.
      await sleep(3 * AWAY_MS);
      const start = performance.now();
      await chat.drop(board, column);
      (at === 6 ? wins : moves).push((performance.now() - start) / AWAY_MS);
    }
  }
  return { move: Math.floor(median(moves)), win: Math.floor(median(wins)) };
}

/** Moves are 6 s apart, so that each outlasts the wake that guards its paint. */
async function commandsAGame(defer: Defer) {
  const redis = await MeasuredRedis.start(defer);
  const { chat } = await botOn(defer, redis.url);
  await sleep(SETTLE_S * 1000);
  const count = async () => total(await redis.commands());
  const before = await count();
  const board = await chat.startMatch();
  for (const column of GAME) {
    await chat.drop(board, column);
    await sleep(6000);
  }
  const commands = (await count()) - before;
  if (!(await chat.tally()).includes('1 win')) throw new Error(`No win: ${chat.read(board)}`);
  return commands;
}

function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function commandsRow(measure: string, commands: number, most: number, decimals = 0): Row {
  return {
    measure: `Redis commands${measure}`,
    figures: [figure(commands, decimals)],
    target: { text: `${figure(most)} at most`, isMet: commands <= most },
  };
}

export async function rest(): Promise<string> {
  progress('Round trips, then six minutes of rest');
  const trips = await withCleanUp(roundTrips);
  const [idle, idleTwo, bytes, game, metrics] = await Promise.all([
    withCleanUp((defer) => idleCommandsAMonth(defer, 1)),
    withCleanUp((defer) => idleCommandsAMonth(defer, 2)),
    existsSync('/proc/self/io') ? withCleanUp(idleBytesADay) : undefined,
    withCleanUp(commandsAGame),
    withCleanUp(commandsAMetricsRequest),
  ]);
  const rows: Row[] = [
    commandsRow(' a month, one idle process', idle, 60_000),
    commandsRow(' a month, two idle processes', idleTwo, 200_000),
    {
      measure: "The embedded store's writes a day, idle",
      figures: [bytes === undefined ? 'needs Linux' : `${figure(bytes / 1e6, 1)} MB`],
      target: bytes === undefined ? undefined : { text: 'under 10 MB', isMet: bytes < 10e6 },
    },
    {
      measure: 'Round trips to Redis, a move',
      figures: [figure(trips.move)],
      target: { text: '2 at most', isMet: trips.move <= 2 },
    },
    {
      measure: 'Round trips to Redis, a winning move',
      figures: [figure(trips.win)],
      target: { text: '4 at most', isMet: trips.win <= 4 },
    },
    commandsRow(`, a game of ${GAME.length} moves`, game, 250),
    commandsRow(', a request for `/metrics`', metrics, 2, 1),
    {
      measure: `Redis commands a month, at ${BUSY_GAMES_A_DAY} such games a day`,
      figures: [figure(idle + 30 * BUSY_GAMES_A_DAY * game)],
    },
  ];
  return `## At rest\n\n${table(['Figure'], rows)}`;
}
