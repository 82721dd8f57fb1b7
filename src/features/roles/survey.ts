// Without intents nothing tells the bot of a change to a server's roles, so it asks each time.

import { type RouteLike, Routes } from 'discord.js';
import { z } from 'zod';
import type { Api } from '../../discord/api.ts';

const bits = z
  .string()
  .regex(/^\d+$/)
  .transform((digits) => BigInt(digits));
const roleSchema = z.object({
  id: z.string(),
  position: z.number(),
  permissions: bits,
  managed: z.boolean(),
  mentionable: z.boolean(),
});
const guildSchema = z.object({ owner_id: z.string(), roles: z.array(roleSchema) });
const overwriteSchema = z.object({ id: z.string(), allow: bits });
const channelsSchema = z.array(
  z.object({ permission_overwrites: z.array(overwriteSchema).default([]) }),
);
const memberSchema = z.object({ roles: z.array(z.string()) });

export type Role = z.infer<typeof roleSchema>;

/** A server's roles as they are now. Where the bot is no member, it has none. */
export interface Survey {
  readonly guildId: string;
  readonly botId: string;
  readonly ownerId?: string;
  readonly roles: readonly Role[];
  /** What channels allow to a role or a member, beyond the server's own permissions. */
  readonly overwrites: readonly z.infer<typeof overwriteSchema>[];
  /** The role ids of the bot and of those asked about, unless they have left. */
  readonly members: ReadonlyMap<string, readonly string[] | undefined>;
}

export interface SurveyParts {
  readonly api: Api;
  readonly applicationId: string;
}

/** Undefined if Discord did not say. */
export async function surveyRoles(
  { api, applicationId: botId }: SurveyParts,
  guildId: string,
  userIds: readonly (string | undefined)[],
): Promise<Survey | undefined> {
  let hasFailed = false;
  const get = async <T>(route: RouteLike, schema: z.ZodType<T>): Promise<T | undefined> => {
    const result = await api({ method: 'GET', route });
    const body = result.status === 'ok' ? schema.safeParse(result.body).data : undefined;
    hasFailed ||= !body && result.status !== 'refused';
    return body;
  };
  // Alone, so that a server without the bot costs one refusal.
  const guild = await get(Routes.guild(guildId), guildSchema);
  if (!guild)
    return hasFailed
      ? undefined
      : { guildId, botId, roles: [], overwrites: [], members: new Map() };
  const people = [...new Set([botId, ...userIds])].filter((id) => id !== undefined);
  const [channels, ...members] = await Promise.all([
    get(Routes.guildChannels(guildId), channelsSchema),
    ...people.map((id) => get(Routes.guildMember(guildId, id), memberSchema)),
  ]);
  if (hasFailed || !channels) return undefined;
  return {
    guildId,
    botId,
    ownerId: guild.owner_id,
    roles: guild.roles,
    overwrites: channels.flatMap((channel) => channel.permission_overwrites),
    members: new Map(people.map((id, at) => [id, members[at]?.roles])),
  };
}
