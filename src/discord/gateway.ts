import {
  type APIInteraction,
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayOpcodes,
  type ManagerShardEventsMap,
  Options,
  SimpleShardingStrategy,
} from 'discord.js';
import type { Logger } from 'pino';
import { guardLogins } from './logins.ts';
import type { ShardConnections } from './shard-connections.ts';

export interface Shards {
  readonly count: number;
  readonly ids: readonly number[];
}

export interface GatewayOptions {
  readonly apiUrl: string | undefined;
  readonly shards: Shards;
  /** How many shards may log in at once. */
  readonly concurrency: number;
  readonly connections: ShardConnections;
  readonly log: Logger;
  readonly onInteraction: (payload: APIInteraction) => void;
  /** Discord closed the connection for a reason that reconnecting cannot mend. */
  onFatal(cause: string): void;
}

export const BAD_TOKEN =
  'Discord refused DISCORD_TOKEN. Press Reset Token on the Bot page of your application, and use the new one.';

/** discord.js hides the enum that names these events behind one of its own. */
const HEARTBEAT_ANSWERED = 'heartbeat' as Extract<keyof ManagerShardEventsMap, 'heartbeat'>;
const DISPATCH = 'dispatch' as Extract<keyof ManagerShardEventsMap, 'dispatch'>;

const FATAL_CLOSES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]: 'Discord refused a shard. Check SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]: 'Discord wants more shards. Raise or unset SHARD_COUNT.',
};

/** A client that hands on raw interactions. They need no intent, and nothing here needs a cache. */
export function createClient(options: GatewayOptions): Client {
  const { apiUrl, shards, connections, log } = options;
  const onlyTheBot = {
    maxSize: 0,
    keepOverLimit: ({ id }: { id: string }) => id === client.user?.id,
  };
  const client: Client = new Client({
    intents: [],
    shards: shards.ids,
    shardCount: shards.count,
    rest: apiUrl ? { api: apiUrl } : {},
    ws: {
      // The only public way to the sockets' manager, which sends heartbeats and hears their answers.
      buildStrategy(manager) {
        manager.on(HEARTBEAT_ANSWERED, ({ shardId }) => connections.shardAnswered(shardId));
        manager.on(DISPATCH, ({ data }) => {
          if (data.t !== GatewayDispatchEvents.InteractionCreate) return;
          options.onInteraction(data.d);
          // discord.js hears it next, and would build objects for it unless it has another name.
          Object.assign(data, { t: 'INTERACTION_TAKEN' });
        });
        const beat = async (shard: number): Promise<void> => {
          const session = await manager.options.retrieveSessionInfo(shard);
          await manager.send(shard, { op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null });
        };
        connections.sendHeartbeat = (shard): void =>
          void beat(shard).catch((error: unknown) => log.debug(error));
        return new SimpleShardingStrategy(manager);
      },
      buildIdentifyThrottler: () =>
        guardLogins(client.rest, options.concurrency, log, () => options.onFatal(BAD_TOKEN)),
    },
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: onlyTheBot,
      GuildMemberManager: onlyTheBot,
    }),
  });
  client.on(Events.ShardReady, (shard) => connections.shardUp(shard));
  client.on(Events.ShardResume, (shard) => {
    connections.shardUp(shard);
    log.info(`Shard ${shard} resumed`);
  });
  client.on(Events.ShardReconnecting, (shard) => connections.shardDown(shard));
  client.on(Events.ShardDisconnect, ({ code }, shard) => {
    connections.shardDown(shard);
    const cause = FATAL_CLOSES[code] ?? 'Discord ended the connection for good. Update Fours.';
    options.onFatal(`${cause} (Gateway close ${code}, ${GatewayCloseCodes[code]})`);
  });
  client.on(Events.ShardError, (error, shard) => log.warn(error, `Shard ${shard} had an error`));
  client.on(Events.Error, (error) => log.error(error));
  return client;
}
