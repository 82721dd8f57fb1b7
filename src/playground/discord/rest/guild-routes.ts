import { channelPayload, memberPayload, partialGuildPayload, rolePayload } from '../payloads.ts';
import { refusal } from '../refusals.ts';
import type { World } from '../world.ts';
import { type Route, route } from './route.ts';

const ROLE_OVERWRITE = 0;

/** A server's roles, channels and single members, none of which needs an intent. */
export function guildRoutes({ directory }: World): Route[] {
  const { roles } = directory;

  function joined(guildId: string): string {
    if (!directory.isBotInServer(guildId)) throw refusal('unknownGuild');
    return guildId;
  }

  const memberRole = '/guilds/:guild/members/:user/roles/:role';
  return [
    route('GET', '/guilds/:guild', (_, id) => ({
      ...partialGuildPayload(joined(id)),
      owner_id: roles.ownerOf(id),
      roles: roles.of(id).map(rolePayload),
    })),
    route('GET', '/guilds/:guild/channels', (_, id) =>
      (directory.guilds.get(joined(id)) ?? [])
        .filter(({ parentId, deleted }) => !parentId && !deleted)
        .map((channel) => ({
          ...channelPayload(channel),
          permission_overwrites: Object.entries(channel.grants ?? {}).map(([roleId, allow]) => ({
            id: roleId,
            type: ROLE_OVERWRITE,
            allow,
            deny: '0',
          })),
        })),
    ),
    route('GET', '/guilds/:guild/members/:user', (_, guildId, userId) => {
      const person = roles.isMember(joined(guildId), userId) && directory.person(userId);
      if (!person) throw refusal('unknownMember');
      return memberPayload(person, roles.heldBy(guildId, userId));
    }),
    route('PUT', memberRole, (_, guildId, userId, roleId) =>
      roles.setAsBot(joined(guildId), userId, roleId, true),
    ),
    route('DELETE', memberRole, (_, guildId, userId, roleId) =>
      roles.setAsBot(joined(guildId), userId, roleId, false),
    ),
  ];
}
