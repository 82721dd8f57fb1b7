import { randomInt } from 'node:crypto';
import { type Client, REST } from 'discord.js';
import type { Logger } from 'pino';
import { createApi } from '../discord/api.ts';
import { type Application, fetchApplication, fetchServerIds } from '../discord/application.ts';
import { BAD_TOKEN, createClient, type Shards } from '../discord/gateway.ts';
import { Sprites } from '../discord/sprites.ts';
import { EngineClient } from '../engine/client.ts';
import type { Roll } from '../games/game.ts';
import { systemClock } from '../play/clock.ts';
import type { Store } from '../store/store.ts';
import { assemble } from './assemble.ts';
import { furnish, uploadSprites } from './furnish.ts';
import { keepTrying } from './keep-trying.ts';
import { type Owner, openStore } from './open-store.ts';
import { Problem } from './problem.ts';
import type { Settings } from './settings.ts';

export interface BotOptions {
  readonly settings: Settings & { readonly DISCORD_TOKEN: string };
  readonly owner: Owner;
  readonly log: Logger;
  readonly roll?: Roll;
}

export interface Bot {
  readonly application: Application;
  readonly store: Store;
  /** Resolves once the commands and sprites are in place. */
  readonly furnished: Promise<void>;
  /** Resolves with the cause if Discord shuts the bot out. */
  readonly shutOut: Promise<Problem>;
  /** Finishes the work in hand, then logs out. */
  stop(): Promise<void>;
}

/** Later than the repaint, so that the board shows in Unicode even if the emoji fail again. */
const REUPLOAD_AFTER_MS = 30_000;

const fairRoll: Roll = (sides) => randomInt(1, sides + 1);

/** Wires the parts together and logs in. */
export async function startBot({
  settings,
  owner,
  log,
  roll = fairRoll,
}: BotOptions): Promise<Bot> {
  const { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl } = settings;
  let onLapse = (): void => {};
  const store = await openStore(settings, owner, log, () => onLapse());
  const application = await identify(token, apiUrl);
  const shards = shardsToRun(settings, application);
  const engine = new EngineClient(log);
  const sprites = new Sprites();
  // Someone has deleted a sprite in the developer portal.
  const onBadEmoji = (): void => {
    if (sprites.forget())
      setTimeout(() => void uploadSprites(furnishing), REUPLOAD_AFTER_MS).unref();
  };
  const { router, sweeper, uptime, jobs } = assemble({
    store,
    log,
    roll,
    engine,
    listServers: () => fetchServerIds(client.rest),
    clock: systemClock,
    api: createApi({ token, apiUrl, log, onBadEmoji }),
    draw: sprites.draw,
    applicationId: application.id,
    shardCount: shards.count,
    turnSeconds: settings.TURN_SECONDS,
    idleSeconds: settings.IDLE_SECONDS,
  });

  onLapse = (): void => uptime.storeDown();

  let onFatal: (cause: string) => void;
  const shutOut = new Promise<Problem>((resolve) => {
    onFatal = (cause): void => resolve(new Problem(cause));
  });
  const client: Client = createClient({
    apiUrl,
    shards,
    uptime,
    log,
    onInteraction: (payload) => router.hear(payload),
    onFatal: (cause) => onFatal(cause),
  });
  const guildId = settings.DISCORD_GUILD_ID;
  const furnishing = { client, application, guildId, sprites, log };
  const refusal = await Promise.race([shutOut, client.login(token)]);
  if (refusal instanceof Problem) throw refusal;
  sweeper.start();
  void keepTrying(
    () => jobs.begin(),
    (error) => log.debug(error, 'Could not plan the census yet'),
  );

  return {
    application,
    store,
    shutOut,
    furnished: furnish(furnishing),
    async stop() {
      await sweeper.stop();
      await client.destroy();
      await router.drain();
      await Promise.all([engine.close(), store.close()]);
    },
  };
}

function shardsToRun({ SHARD_COUNT, SHARD_IDS }: Settings, application: Application): Shards {
  const count = SHARD_COUNT ?? application.recommendedShards;
  return { count, ids: SHARD_IDS ?? Array.from({ length: count }, (_, id) => id) };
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
