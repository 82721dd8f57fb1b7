import { randomInt } from 'node:crypto';
import { REST } from 'discord.js';
import type { Logger } from 'pino';
import { commands } from '../../commands/index.ts';
import { createApi } from '../discord/api.ts';
import { type Application, fetchApplication } from '../discord/application.ts';
import { BAD_TOKEN, createClient } from '../discord/gateway.ts';
import { createMessages } from '../discord/messages.ts';
import { Router } from '../discord/router.ts';
import { Sprites } from '../discord/sprites.ts';
import type { Roll } from '../games/game.ts';
import { systemClock as clock } from '../play/clock.ts';
import { Play } from '../play/play.ts';
import { Sweeper } from '../play/sweeper.ts';
import { Uptime } from '../play/uptime.ts';
import type { Store } from '../store/store.ts';
import { furnish } from './furnish.ts';
import { Problem } from './problem.ts';
import type { Settings } from './settings.ts';

export interface BotOptions {
  readonly settings: Settings & { readonly DISCORD_TOKEN: string };
  readonly store: Store;
  readonly log: Logger;
  readonly roll?: Roll;
}

export interface Bot {
  readonly application: Application;
  /** Resolves once the commands and sprites are in place. */
  readonly furnished: Promise<void>;
  /** Resolves with the cause if Discord shuts the bot out. */
  readonly shutOut: Promise<Problem>;
  /** Finishes the work in hand, then logs out. */
  stop(): Promise<void>;
}

const fairRoll: Roll = (sides) => randomInt(1, sides + 1);

/** Wires the parts together and logs in. */
export async function startBot({
  settings,
  store,
  log,
  roll = fairRoll,
}: BotOptions): Promise<Bot> {
  const { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl } = settings;
  const application = await identify(token, apiUrl);
  const count = application.recommendedShards;
  const shards = { count, ids: Array.from({ length: count }, (_, id) => id) };

  const api = createApi(token, apiUrl, log);
  const sprites = new Sprites();
  const uptime = new Uptime(store, clock, log, shards.count);
  const messages = createMessages(api, application.id);
  const parts = { store, uptime, clock, roll, log, messages, draw: sprites.draw };
  const play = new Play(parts);
  const sweeper = new Sweeper(play, parts);
  const { TURN_SECONDS: turnSeconds, IDLE_SECONDS: idleSeconds } = settings;
  const router = new Router(commands, { play, store, log, turnSeconds, idleSeconds }, api, clock);

  let onFatal: (cause: string) => void;
  const shutOut = new Promise<Problem>((resolve) => {
    onFatal = (cause): void => resolve(new Problem(cause));
  });
  const client = createClient({
    apiUrl,
    shards,
    uptime,
    log,
    onInteraction: (payload) => router.hear(payload),
    onFatal: (cause) => onFatal(cause),
  });
  const refusal = await Promise.race([shutOut, client.login(token)]);
  if (refusal instanceof Problem) throw refusal;
  sweeper.start();

  const guildId = settings.DISCORD_GUILD_ID;
  return {
    application,
    shutOut,
    furnished: furnish({ client, applicationId: application.id, guildId, sprites, log }),
    async stop() {
      await sweeper.stop();
      await client.destroy();
      await router.drain();
    },
  };
}

async function identify(token: string, apiUrl: string | undefined): Promise<Application> {
  const rest = new REST(apiUrl ? { api: apiUrl } : {}).setToken(token);
  const application = await fetchApplication(rest).catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : String(error);
    const where = apiUrl ? 'DISCORD_API_URL' : "this machine's connection";
    throw new Problem(`Cannot reach Discord (${reason}). Check ${where}, then start again.`);
  });
  if (!application) throw new Problem(BAD_TOKEN);
  return application;
}
