import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '../src/base/days.ts';
import { dayIn } from '../src/base/zones.ts';
import { openStore } from '../src/config/open-store.ts';
import { parseSettings } from '../src/config/settings.ts';
import { settingsKey, settingsKind } from '../src/discord/server-settings.ts';
import { planPost } from '../src/features/daily/plan.ts';
import { newPuzzler } from '../src/games/connect4/puzzle/state.ts';
import { puzzlerKey, puzzlerKind } from '../src/games/connect4/puzzle/stored.ts';
import type { Channel } from '../src/playground/discord/model.ts';
import { bucketOf, EVERY_BUCKET, type Store } from '../src/store/store.ts';
import { transact } from '../src/store/transaction.ts';
import { silent } from '../test/support/bots.ts';
import { textOf } from '../test/support/reading.ts';
import { type Defer, tempFolder } from '../test/support/scratch.ts';
import { type Fours, startFours } from './bot/fours.ts';
import { Match } from './bot/match.ts';
import { roundRobin, runAtPace } from './bot/pacing.ts';
import { withCleanUp } from './support/clean-up.ts';
import { progress } from './support/progress.ts';
import { median, percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const SERVERS = Number(process.env.BENCH_SERVERS ?? 10_000);
const SOLVERS = 3;
const MINUTE_MS = 60_000;
const MOVES = { perSecond: 10, seconds: 5 };
const QUIET_ROUNDS = 6;
/** Twice what the slots should take. */
const PATIENCE_MS = MINUTE_MS + SERVERS * 100;

/** Gives each channel's server a daily post that is owed at `midnight`, and solvers to name in it. */
async function planPosts(store: Store, channels: readonly Channel[], midnight: number) {
  const timezone = `-${new Date(midnight % DAY_MS).toISOString().slice(11, 16)}`;
  const day = dayIn(timezone, midnight) - 1;
  for (const bucket of EVERY_BUCKET) {
    await transact(store, bucket, async (transaction) => {
      for (const { id: channelId, guildId = '' } of channels) {
        if (bucketOf(guildId) !== bucket) continue;
        const settings = { timezone, announce: { channelId, locale: 'en-US' }, announcedDay: day };
        const nextPost = await planPost(transaction, settings, midnight - 1);
        transaction.put(settingsKind, settingsKey(guildId), { ...settings, nextPost });
        for (let tries = 1; tries <= SOLVERS; tries++) {
          const results = [{ day, at: midnight - MINUTE_MS, tries }];
          const puzzler = { ...newPuzzler(`Solver ${tries}`), results };
          transaction.put(puzzlerKind, puzzlerKey(guildId, `${tries}`), puzzler);
        }
      }
    });
  }
}

/** Returns what plays for a few seconds, and gives each move's time from click to board. */
async function players(bot: Fours) {
  const matches = await Promise.all(Array.from({ length: 50 }, () => Match.start(bot)));
  return async () => {
    const times = await runAtPace(MOVES, (index) => roundRobin(matches, index).move());
    for (const [at, { movesLeft }] of matches.entries())
      if (movesLeft === 0) matches[at] = await Match.start(bot);
    return times;
  };
}

async function night(defer: Defer, isAfterOutage: boolean) {
  const bot = await startFours(defer, 50);
  const { discord } = bot.servers;
  const channels = Array.from({ length: SERVERS }, () =>
    discord.addChannel({ name: 'daily', guildId: discord.newId() }),
  );
  const env = { REDIS_URL: bot.redis.url, DATA_DIR: tempFolder(defer) };
  const store = await openStore(parseSettings(env), 'bot', silent);
  defer(() => store.close());
  const play = await players(bot);
  await play();
  const quiet = [];
  for (let round = 0; round < QUIET_ROUNDS; round++) quiet.push(...(await play()));

  const minute = Math.ceil((Date.now() + 15_000) / MINUTE_MS) * MINUTE_MS;
  const beganAt = isAfterOutage ? Date.now() : minute;
  await planPosts(store, channels, isAfterOutage ? minute - 60 * MINUTE_MS : minute);
  await sleep(Math.max(0, beganAt - Date.now()));
  const postsIn = ({ id }: Channel) => discord.messages(id, '');
  const busy = [];
  for (let left = channels; left.length > 0 && Date.now() < beganAt + PATIENCE_MS; ) {
    busy.push(...(await play()));
    left = left.filter((channel) => postsIn(channel).length === 0);
  }

  const times = channels
    .flatMap(postsIn)
    .map(({ createdAt }) => createdAt)
    .sort((a, b) => a - b);
  const isRight = (channel: Channel) =>
    postsIn(channel)
      .map((post) => textOf(post).includes('👑'))
      .join() === 'true';
  return {
    served: channels.filter(isRight).length,
    seconds: ((times.at(-1) ?? beganAt) - beganAt) / 1000,
    mostInASecond: times.reduce((most, at, index) => {
      let count = most;
      while ((times[index + count] ?? Infinity) < at + 1000) count++;
      return count;
    }, 0),
    waits: bot.process.output.match(/\(429\)/g)?.length ?? 0,
    quiet,
    busy,
    peakMb: (await bot.process.usage()).peakRss / 2 ** 20,
  };
}

type Night = Awaited<ReturnType<typeof night>>;

export async function midnight(): Promise<string> {
  const nights: Night[] = [];
  for (const isAfterOutage of [false, true]) {
    progress(`${figure(SERVERS)} daily posts, ${isAfterOutage ? 'an hour late' : 'on time'}`);
    nights.push(await withCleanUp((defer) => night(defer, isAfterOutage)));
  }
  const row = (
    measure: string,
    read: (night: Night) => number,
    target?: [text: string, isMet: (night: Night) => boolean],
  ): Row => ({
    measure,
    figures: nights.map((each) => figure(read(each))),
    target: target && { text: target[0], isMet: nights.every(target[1]) },
  });
  const rows = [
    row('Servers with exactly one post', (n) => n.served, ['all', (n) => n.served === SERVERS]),
    row('Until the last post, s', (n) => n.seconds),
    row('Most posts in a second', (n) => n.mostInASecond, [
      'under 50',
      (n) => n.mostInASecond < 50,
    ]),
    row('Waits that Discord asked for', (n) => n.waits, ['none', (n) => n.waits === 0]),
    row('Click to board before, median ms', (n) => median(n.quiet)),
    row('Click to board meanwhile, median ms', (n) => median(n.busy), [
      'within 10%',
      (n) => median(n.busy) <= median(n.quiet) * 1.1,
    ]),
    row('Click to board before, p99 ms', (n) => percentile(n.quiet, 99)),
    row('Click to board meanwhile, p99 ms', (n) => percentile(n.busy, 99), [
      'under 150',
      (n) => percentile(n.busy, 99) < 150,
    ]),
    row('Process RSS, peak MB', (n) => n.peakMb, ['under 200', (n) => n.peakMb < 200]),
  ];
  return `## ${figure(SERVERS)} servers with one midnight\n\n${table(['On time', 'After an outage'], rows)}`;
}
