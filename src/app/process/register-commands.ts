import { type Client, GatewayDispatchEvents } from 'discord.js';
import type { Logger } from 'pino';
import type { Application } from '../../discord/application.ts';
import { Registration } from '../../discord/registration.ts';
import { definitions } from '../games.ts';
import { keepTrying } from './keep-trying.ts';

/** Looking for old commands costs a request a server, so a larger bot looks only when one is used. */
const SERVERS_CHECKED_AT_START = 10;

/** Resolves once the commands are in place. Games are played meanwhile, whatever fails. */
export function registerCommands(
  client: Client,
  application: Application,
  guildId: string | undefined,
  log: Logger,
): Promise<void> {
  const registration = new Registration(client.rest, application, definitions(), guildId);
  const clearLeftovers = (id: string): Promise<void> =>
    registration
      .clearLeftovers(id)
      .catch((error: unknown) => log.warn(error, 'Could not look for leftover commands'));
  client.ws.on(
    GatewayDispatchEvents.InteractionCreate,
    ({ data }: { data?: { guild_id?: string } }) => {
      if (data?.guild_id) void clearLeftovers(data.guild_id);
    },
  );

  const advice = guildId ? ' Invite the bot to the server named by DISCORD_GUILD_ID.' : '';
  return keepTrying(
    async () => {
      log.info((await registration.register()) ? 'Commands registered' : 'Commands are up to date');
      if (client.guilds.cache.size > SERVERS_CHECKED_AT_START) return;
      for (const id of client.guilds.cache.keys()) await clearLeftovers(id);
    },
    (error) => log.error(error, `Could not register the commands; still trying.${advice}`),
  );
}
