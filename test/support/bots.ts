import { pino } from 'pino';
import { type BotOptions, startBot } from '../../src/app/process/bot.ts';
import { createLog } from '../../src/config/log.ts';
import { parseSettings } from '../../src/config/settings.ts';
import type { StandIn, StandInOptions } from '../../src/playground/discord/stand-in.ts';
import { Chat } from './chat.ts';
import { scriptedDice, seededDice } from './dice.ts';
import { type Env, fours } from './fours.ts';
import { hasRedis, RedisServer } from './redis-server.ts';
import { type Defer, tempFolder } from './scratch.ts';
import { Transcript } from './transcript.ts';
import { withSprites } from './uploaded.ts';
import { woundTime } from './wound-time.ts';

export const STORES = hasRedis ? (['embedded', 'redis'] as const) : (['embedded'] as const);
export type StoreName = 'embedded' | 'redis';

export const silent = pino({ level: 'silent' });

/** By API address, so that a bot finds the stand-in which its settings point at. */
const standIns = new Map<string | undefined, StandIn>();

/** A stand-in, a store, and the settings that point a bot at both. `{}` is a Discord without sprites. */
export async function setStage(
  defer: Defer,
  store: StoreName = 'embedded',
  standIn?: StandInOptions,
) {
  const chat = await Chat.start(defer, standIn ?? (await withSprites()));
  standIns.set(chat.discord.apiUrl, chat.discord);
  defer(() => void standIns.delete(chat.discord.apiUrl));
  const redis = store === 'redis' ? await RedisServer.start(defer) : undefined;
  const env: Env = {
    DISCORD_TOKEN: chat.discord.token,
    DISCORD_API_URL: chat.discord.apiUrl,
    DATA_DIR: tempFolder(defer),
    REDIS_URL: redis?.url,
  };
  return { chat, env, redis: redis as RedisServer };
}

/** The bot inside the test's process, with its log. */
export async function startHere(defer: Defer, env: Env, parts: Pick<BotOptions, 'roll' | 'time'>) {
  const settings = { ...parseSettings(env), DISCORD_TOKEN: env.DISCORD_TOKEN ?? '' };
  const logged = new Transcript();
  const log = createLog(settings, {
    write(text) {
      logged.output += text;
    },
  });
  const bot = await startBot({ settings, owner: 'bot', log, ...parts });
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= bot.stop();
    return stopped;
  };
  defer(stop);
  return { ...bot, stop, logged };
}

/** The bot inside the test's process, where its dice can be scripted and its time skipped. */
export function runBot(defer: Defer, env: Env, rolls: number[] = []) {
  const discord = standIns.get(env.DISCORD_API_URL);
  const roll = discord && rolls.length > 0 ? scriptedDice(rolls, discord) : seededDice(1);
  return startHere(defer, env, { roll, time: discord && woundTime(discord) });
}

/** Inside the test's process, but on the machine's clock, so that it rests as a host's bot does. */
export async function runBotInRealTime(defer: Defer, env: Env) {
  const bot = await startHere(defer, env, {});
  await bot.published;
  return bot;
}

export interface Scene {
  store?: StoreName;
  env?: Env;
  rolls?: number[];
}

export async function chatWithBot(defer: Defer, { store, env, rolls }: Scene = {}) {
  const stage = await setStage(defer, store);
  const bot = await runBot(defer, { ...stage.env, ...env }, rolls);
  await bot.published;
  return stage.chat;
}

/** The built command as a process of its own, logged in and ready. */
export async function spawnBot(defer: Defer, env: Env) {
  const bot = fours(defer, [], env);
  await bot.printed(/Logged in/);
  await bot.printed(/Sprites are ready/);
  await bot.printed(/Commands (registered|are up to date)/);
  return bot;
}

/** A bot, and a game between Ada and Ben with two moves made. */
function midGameOf<Bot>(start: (defer: Defer, env: Env) => Promise<Bot>) {
  return async (defer: Defer, store: StoreName = 'embedded', settings: Env = {}) => {
    const stage = await setStage(defer, store);
    const env = { ...stage.env, ...settings };
    const bot = await start(defer, env);
    const board = await stage.chat.drop(await stage.chat.startMatch(), '12');
    return { ...stage, env, bot, board, discord: stage.chat.discord };
  };
}

export const midGameHere = midGameOf(runBotInRealTime);
/** Only where the process is the subject: each costs a second. */
export const midGame = midGameOf(spawnBot);
