import { type Client, GatewayDispatchEvents } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import { commands } from '../../../commands/index.ts';
import type { Application } from '../../discord/application.ts';
import { Registration } from '../../discord/registration.ts';
import type { Sprites } from '../../discord/sprites.ts';
import { games } from '../../games/list.ts';
import { keepTrying } from './keep-trying.ts';

/** Each server costs a request to check, so a large bot waits until a leftover is used. */
const SERVERS_CHECKED_AT_START = 10;

const guildCommandSchema = z.object({ guild_id: z.string() });

export interface Furnishing {
  readonly client: Client;
  readonly application: Application;
  readonly guildId: string | undefined;
  readonly sprites: Sprites;
  readonly log: Logger;
}

/** Gives the application its commands and emoji. Games are played meanwhile, whatever fails. */
export async function furnish(furnishing: Furnishing): Promise<void> {
  const { client, application, guildId, log } = furnishing;
  const registration = new Registration(client.rest, application, commands, guildId);
  const clearLeftovers = (id: string): Promise<void> =>
    registration
      .clearLeftovers(id)
      .catch((error: unknown) => log.warn(error, 'Could not look for leftover commands'));
  client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ data }: { data?: object }) => {
    if (data && 'guild_id' in data) void clearLeftovers(guildCommandSchema.parse(data).guild_id);
  });

  const advice = guildId ? ' Invite the bot to the server named by DISCORD_GUILD_ID.' : '';
  const register = async (): Promise<void> => {
    log.info((await registration.register()) ? 'Commands registered' : 'Commands are up to date');
    if (client.guilds.cache.size > SERVERS_CHECKED_AT_START) return;
    for (const id of client.guilds.cache.keys()) await clearLeftovers(id);
  };
  await Promise.all([
    keepTrying(register, (error) =>
      log.error(error, `Could not register the commands; still trying.${advice}`),
    ),
    uploadSprites(furnishing),
  ]);
}

export function uploadSprites({ client, application, sprites, log }: Furnishing): Promise<void> {
  return keepTrying(
    async () => {
      await sprites.upload(client.rest, application.id, games);
      log.info('Sprites are ready');
    },
    (error) => log.warn(error, 'Could not upload the sprites; using Unicode and still trying'),
  );
}
