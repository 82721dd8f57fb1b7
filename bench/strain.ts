import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../src/config/open-store.ts';
import { parseSettings } from '../src/config/settings.ts';
import { jobKey, PRUNE_SERVERS, schedule } from '../src/scheduler/jobs/job.ts';
import { serverKind } from '../src/scheduler/jobs/servers.ts';
import { BUCKETS, bucketOf } from '../src/store/store.ts';
import { transact } from '../src/store/transaction.ts';
import { type StoreName, setStage, silent, spawnBot } from '../test/support/bots.ts';
import type { Chat } from '../test/support/chat.ts';
import { copyMatch, someGame } from '../test/support/copies.ts';
import { type Env, fours } from '../test/support/fours.ts';
import { RedisServer } from '../test/support/redis-server.ts';
import { startRelay } from '../test/support/relay.ts';
import { type Defer, tempFolder } from '../test/support/scratch.ts';
import { withCleanUp } from './support/clean-up.ts';
import { progress } from './support/progress.ts';
import { figure, type Row, table } from './support/table.ts';

const DAY_SECONDS = 86_400;
const SLOW_SYNC = `#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>
int fdatasync(int file) { usleep(30000); return syscall(SYS_fdatasync, file); }`;

/** A bot with one game, and a second way into its store. */
async function begin(defer: Defer, name: StoreName, settings: Env = {}) {
  const { chat, env } = await setStage(defer, name, { latencyMs: 40 });
  const bot = await spawnBot(defer, { ...env, ...settings });
  await chat.drop(await chat.startMatch(), '12');
  const store = await openStore(parseSettings(env), 'bot', silent);
  defer(() => store.close());
  return { chat, env, bot, store, game: await someGame(store) };
}

function placesIn({ discord }: Chat, guildId: string, count: number) {
  return Array.from({ length: count }, () => ({
    guildId,
    channelId: discord.addChannel({ name: 'busy', guildId }).id,
  }));
}

async function timeUntil(holds: () => boolean | Promise<boolean>, from = Date.now()) {
  while (!(await holds()) && Date.now() < from + 60_000) await sleep(10);
  return Date.now() - from;
}

/** Starts a game ten times a second until `end` resolves. */
async function slowestAnswer(chat: Chat, end: Promise<unknown>) {
  const answers = [];
  do {
    const [user, sentAt] = [chat.discord.addPerson(`Player ${answers.length}`), Date.now()];
    answers.push(chat.run(user, 'dice').then(() => Date.now() - sentAt));
  } while (await Promise.race([end.then(() => false), sleep(100, true)]));
  return Math.max(...(await Promise.all(answers)));
}

async function timeoutAmidReminders(defer: Defer, name: StoreName) {
  const { chat, store, game } = await begin(defer, name, { TURN_SECONDS: '4' });
  let neighbour = chat.discord.newId();
  while (bucketOf(neighbour) !== bucketOf(chat.channel.guildId ?? ''))
    neighbour = chat.discord.newId();
  const since = Date.now() + 5000 - DAY_SECONDS * 500;
  await copyMatch(store, game, placesIn(chat, neighbour, 800), { since, turnSeconds: DAY_SECONDS });
  const delays = [];
  for (let games = 0; games < 10; games++) {
    const board = await chat.drop(await chat.startMatch(), '1');
    const deadline = Date.now() + 4000;
    await chat.drop(board, '2');
    delays.push(timeUntil(() => chat.read(board).includes('ran out of time'), deadline));
  }
  return Math.max(...(await Promise.all(delays)));
}

async function clickOnSlowDisk(defer: Defer) {
  const shim = join(tempFolder(defer), 'slow-sync.so');
  execFileSync(process.env.CC ?? 'cc', ['-shared', '-fPIC', '-xc', '-o', shim, '-'], {
    input: SLOW_SYNC,
  });
  const { chat, store, game } = await begin(defer, 'embedded', { LD_PRELOAD: shim });
  const places = placesIn(chat, chat.channel.guildId ?? '', 300);
  await copyMatch(store, game, places, { since: Date.now(), turnSeconds: 1 });
  return slowestAnswer(chat, sleep(6000));
}

async function clickAmidPruning(defer: Defer) {
  const { chat, store } = await begin(defer, 'embedded');
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    await transact(store, bucket, async (transaction) => {
      for (let id = bucket; id < 100_000; id += BUCKETS)
        transaction.put(serverKind, `server:${id}`, {});
    });
  }
  await transact(store, 0, async (transaction) => schedule(transaction, PRUNE_SERVERS, Date.now()));
  const isDone = async () => {
    const [job = ''] = await store.read(0, [jobKey(PRUNE_SERVERS)]);
    return JSON.parse(job).at > Date.now() + 3_600_000;
  };
  return slowestAnswer(chat, timeUntil(isDone));
}

async function distantImport(defer: Defer) {
  const { env, bot, store, game } = await begin(defer, 'embedded');
  await bot.kill();
  const places = Array.from({ length: 1000 }, (_, id) => ({ guildId: `${id}`, channelId: '1' }));
  await copyMatch(store, game, places, {});
  const [backup, file] = [fours(defer, ['export'], env), join(tempFolder(defer), 'backup.jsonl')];
  await backup.exited;
  writeFileSync(file, backup.stdout);
  const relay = await startRelay(defer, (await RedisServer.start(defer)).port, 100);
  const startedAt = Date.now();
  const run = fours(defer, ['import', file], { REDIS_URL: relay.url });
  if ((await run.exited) !== 0) throw new Error(run.output);
  return Date.now() - startedAt;
}

export async function strain(): Promise<string> {
  const trials: [measure: string, seconds: number, (defer: Defer) => Promise<number>][] = [
    ['A timeout amid 800 reminders, embedded', 2, (d) => timeoutAmidReminders(d, 'embedded')],
    ['A timeout amid 800 reminders, Redis', 2, (d) => timeoutAmidReminders(d, 'redis')],
    ['An answer amid 300 wakes, with a 30 ms sync', 3, clickOnSlowDisk],
    ['An answer amid the check of 100,000 servers', 3, clickAmidPruning],
    ['Importing 1,000 live games, Redis 100 ms away', 10, distantImport],
  ];
  const rows: Row[] = [];
  for (const [measure, seconds, trial] of trials) {
    progress(measure);
    const time = (await withCleanUp(trial)) / 1000;
    const target = { text: `under ${seconds} s`, isMet: time < seconds };
    rows.push({ measure, figures: [`${figure(time, 2)} s`], target });
  }
  return `## Under strain\n\n${table(['Slowest'], rows)}`;
}
