import { z } from 'zod';
import { withoutLocalizations } from '../commands/registry.ts';
import { BOT } from '../directory.ts';
import { applicationPayload, emojiPayload, partialGuildPayload, userPayload } from '../payloads.ts';
import { DAILY_LOGINS } from '../portal.ts';
import { optional, parseForm, refusal } from '../refusals.ts';
import type { World } from '../world.ts';
import { type ApiRequest, type Route, route } from './route.ts';

const guildPage = z.object({
  after: z.coerce.bigint().default(0n),
  limit: z.coerce.number().int().min(1).max(200).default(200),
});

const installParams = z.object({
  scopes: z.array(z.string()),
  permissions: z.string().regex(/^\d+$/),
});
const applicationChange = z.object({
  integration_types_config: z.record(
    z.string().regex(/^[01]$/),
    z.object({ oauth2_install_params: optional(installParams) }),
  ),
});

/** The bot itself: its identity, servers, commands and emoji. */
export function applicationRoutes(
  { activities, directory, commands, emojis, gateway, portal }: World,
  shards: number,
): Route[] {
  function checkAccess(applicationId: string, guildId?: string): void {
    if (applicationId !== BOT.id || (guildId && !directory.isBotInServer(guildId)))
      throw refusal('missingAccess');
  }

  /** A way of installing that is left out gets turned off. */
  function changeApplication({ json }: ApiRequest): object {
    const ways = Object.entries(parseForm(applicationChange, json).integration_types_config);
    portal.installs = ways.map(([way]) => Number(way));
    for (const [way, config] of ways) portal.installParams[way] = config.oauth2_install_params;
    return applicationPayload(portal);
  }

  function currentUser({ bearer }: ApiRequest): object {
    if (!bearer) return userPayload(BOT);
    const user = activities.holderOf(bearer);
    if (!user) throw refusal('unauthorized');
    return { ...userPayload(user), locale: directory.localeOf(user.id) };
  }

  function getInstance(_: ApiRequest, applicationId: string, instanceId: string): object {
    checkAccess(applicationId);
    return activities.instancePayload(instanceId);
  }

  function listGuilds({ query }: ApiRequest): object[] {
    const { after, limit } = parseForm(guildPage, Object.fromEntries(query));
    const ids = directory
      .botGuilds()
      .map(([id]) => BigInt(id))
      .filter((id) => id > after);
    return ids
      .sort((a, b) => Number(a - b))
      .slice(0, limit)
      .map((id) => partialGuildPayload(String(id)));
  }

  function listCommands({ query }: ApiRequest, applicationId: string, guildId?: string): unknown {
    checkAccess(applicationId, guildId);
    const listed = commands.inScope(guildId);
    return query.get('with_localizations') === 'true' ? listed : withoutLocalizations(listed);
  }

  function replaceCommands({ json }: ApiRequest, applicationId: string, guildId?: string): unknown {
    checkAccess(applicationId, guildId);
    return commands.replace(guildId, json);
  }

  function listEmojis(_: ApiRequest, applicationId: string): object {
    checkAccess(applicationId);
    return { items: emojis.list().map(emojiPayload) };
  }

  function uploadEmoji({ json }: ApiRequest, applicationId: string): object {
    checkAccess(applicationId);
    return emojiPayload(emojis.upload(json));
  }

  function deleteEmoji(_: ApiRequest, applicationId: string, emojiId: string): void {
    checkAccess(applicationId);
    emojis.delete(emojiId);
  }

  return [
    route('GET', '/gateway/bot', () => ({
      url: gateway.url,
      shards,
      session_start_limit: {
        total: DAILY_LOGINS,
        remaining: portal.loginsLeft,
        reset_after: portal.loginsResetAfterMs,
        // A large bot's concurrency, so that discord.js does not wait five seconds between shards.
        max_concurrency: portal.maxConcurrency ?? 16,
      },
    })),
    route('POST', '/oauth2/token', ({ form }) => activities.exchange(form)),
    route('GET', '/users/@me', currentUser),
    route('GET', '/users/@me/guilds', listGuilds),
    route('GET', '/applications/@me', () => applicationPayload(portal)),
    route('PATCH', '/applications/@me', changeApplication),
    route('GET', '/oauth2/applications/@me', () => applicationPayload(portal)),
    route('GET', '/applications/:application/commands', listCommands),
    route('PUT', '/applications/:application/commands', replaceCommands),
    route('GET', '/applications/:application/guilds/:guild/commands', listCommands),
    route('PUT', '/applications/:application/guilds/:guild/commands', replaceCommands),
    route('GET', '/applications/:application/activity-instances/:instance', getInstance),
    route('GET', '/applications/:application/emojis', listEmojis),
    route('POST', '/applications/:application/emojis', uploadEmoji, 201),
    route('DELETE', '/applications/:application/emojis/:emoji', deleteEmoji),
  ];
}
