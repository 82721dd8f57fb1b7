import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Problem } from '../../base/problem.ts';
import { systemTime, type Time } from '../../base/time.ts';
import { type Owner, openStore } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';
import { createApi } from '../../discord/api.ts';
import {
  type Application,
  ENDPOINT_IS_SET,
  fetchServerIds,
  isInServer,
} from '../../discord/application.ts';
import { createClient, type Shards } from '../../discord/gateway.ts';
import { waitToLogIn } from '../../discord/logins.ts';
import { Sprites } from '../../discord/sprites.ts';
import { EngineClient } from '../../games/connect4/worker/client.ts';
import type { Roll } from '../../play/game.ts';
import type { Store } from '../../store/store.ts';
import { activityCredentials } from '../../web/activity/credentials.ts';
import { Passes } from '../../web/live/passes.ts';
import { startServer } from '../../web/server.ts';
import type { Site } from '../../web/site.ts';
import { assemble } from '../assemble.ts';
import { claimStore } from '../store/store-owner.ts';
import { fairRoll } from './fair-roll.ts';
import { identify } from './identify.ts';
import { keepTrying } from './keep-trying.ts';
import { logIn } from './reach-discord.ts';
import { registerCommands } from './register-commands.ts';
import { uploadSprites } from './upload-sprites.ts';

export interface BotOptions {
  readonly settings: Settings & { readonly DISCORD_TOKEN: string };
  readonly owner: Owner;
  readonly log: Logger;
  readonly roll?: Roll;
  readonly time?: Time;
  /** For a store that could not be checked beforehand. Resolves only if the bot must stop. */
  readonly lateRefusal?: (store: Store) => Promise<Problem>;
}

export interface Bot {
  readonly application: Application;
  readonly store: Store;
  /** Resolves once the commands and sprites are in place. */
  readonly published: Promise<unknown>;
  /** Resolves with the cause if the bot cannot go on, as when Discord refuses its token. */
  readonly shutOut: Promise<Problem>;
  /** Finishes the work in hand, then logs out. */
  stop(): Promise<void>;
}

/** Long enough to find sprites that are already there, so that no board flickers to Unicode. */
const WAIT_FOR_SPRITES_MS = 1500;

/** After this the bot starts without its store, so that it can tell players of the outage. */
const WAIT_FOR_STORE_MS = 1000;

/** discord.js never finishes logging out if it is asked to in the middle of a handshake. */
const WAIT_FOR_LOGOUT_MS = 2000;

/** Wires the parts together and logs in. */
export async function startBot({
  settings,
  owner,
  log,
  roll = fairRoll,
  time = systemTime,
  lateRefusal,
}: BotOptions): Promise<Bot> {
  const { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl } = settings;
  // The store and the health checks start before `uptime` exists, so these are filled in below.
  const late = {
    onLapse: (): void => {},
    isReady: (): boolean => false,
    overdueWakes: (): number => Number.NaN,
  };
  const store = await openStore(settings, owner, log, () => late.onLapse());
  const engine = new EngineClient(log);
  let site: Site | undefined;
  const server = await startServer(settings, log, {
    site: () => site,
    localPort:
      owner === 'playground' ? settings.PLAYGROUND_PORT && settings.PLAYGROUND_PORT + 1 : undefined,
    isReady: () => late.isReady(),
    overdueWakes: () => late.overdueWakes(),
    engineQueue: () => engine.queueLength,
  });
  const { meter, pageUrl } = server;

  const { application, rest } = await identify(token, apiUrl);
  if (application.interactions_endpoint_url) log.error(ENDPOINT_IS_SET);
  const stopping = new AbortController();
  const claimed = claimStore(store, application, settings, stopping.signal);
  const wrongStore = await Promise.race([claimed, sleep(WAIT_FOR_STORE_MS)]);
  if (wrongStore) throw wrongStore;
  const shards = shardsToRun(settings, application);
  const logins = application.gateway.session_start_limit;
  await waitToLogIn(logins, shards.ids.length, log);

  const sprites = new Sprites();
  const uploaded = uploadSprites(sprites, { rest, application }, log);
  await Promise.race([uploaded, sleep(WAIT_FOR_SPRITES_MS)]);

  const activity = activityCredentials(settings, application);
  const { router, sweeper, play, uptime, connections, jobs, live, signIn } = assemble({
    store,
    log,
    meter,
    roll,
    engine,
    listServers: () => fetchServerIds(rest),
    // The login names the servers that the bot was in then, so only later ones cost a request.
    isInServer: async (id): Promise<boolean> => client.guilds.cache.has(id) || isInServer(rest, id),
    time,
    api: createApi({ token, apiUrl, log, meter, onBadEmoji: () => sprites.forget() }),
    draw: sprites.draw,
    applicationId: application.id,
    shardCount: shards.count,
    turnSeconds: settings.TURN_SECONDS,
    idleSeconds: settings.IDLE_SECONDS,
    page: pageUrl ? { url: pageUrl, passes: new Passes(token, time), activity } : undefined,
  });
  if (live && pageUrl)
    site = (await import('../../web/site.ts')).siteAt(pageUrl, live, application.id, signIn);
  late.onLapse = (): void => uptime.storeDown();
  late.isReady = (): boolean => uptime.isStoreUp && connections.count >= shards.ids.length;
  late.overdueWakes = (): number => (uptime.isStoreUp ? sweeper.overdue : Number.NaN);

  let onFatal!: (cause: string) => void;
  const shutOut = new Promise<Problem>((resolve) => {
    onFatal = (cause): void => resolve(new Problem(cause));
  });
  void lateRefusal?.(store).then(({ message }) => onFatal(message));
  const client = createClient({
    apiUrl,
    shards,
    concurrency: logins.max_concurrency,
    connections,
    log,
    onInteraction: (payload) => router.hear(payload),
    onFatal,
  });
  // The sweeper needs no gateway, so it does not wait for the login, which takes seconds a shard.
  void claimed.then((problem) => {
    if (problem) onFatal(problem.message);
    else if (!stopping.signal.aborted) sweeper.start();
  });
  const refusal = await Promise.race([shutOut, logIn(client, token, application.gateway.url, log)]);
  if (refusal instanceof Problem) throw refusal;
  const registered = registerCommands(client, application, settings.DISCORD_GUILD_ID, log);
  void keepTrying(
    () => jobs.begin(),
    (error) => log.debug(error, 'Could not plan the daily check of servers yet'),
  );

  return {
    application,
    store,
    shutOut,
    published: Promise.all([uploaded, registered]),
    async stop() {
      stopping.abort();
      await sweeper.stop();
      await Promise.race([client.destroy(), sleep(WAIT_FOR_LOGOUT_MS)]);
      await Promise.all([router.drain(), site?.close()]);
      await play.drain();
      server.close();
      await Promise.all([engine.close(), store.close()]);
    },
  };
}

function shardsToRun({ SHARD_COUNT, SHARD_IDS }: Settings, application: Application): Shards {
  const count = SHARD_COUNT ?? application.gateway.shards;
  return { count, ids: SHARD_IDS ?? Array.from({ length: count }, (_, id) => id) };
}
