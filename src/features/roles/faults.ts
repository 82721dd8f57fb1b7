import { PermissionFlagsBits as Flags, PermissionsBitField } from 'discord.js';
import type { Role, Survey } from './survey.ts';

/** Every right over other members, their messages or the server itself. */
const MODERATION = PermissionsBitField.resolve([
  Flags.Administrator,
  Flags.BanMembers,
  Flags.DeafenMembers,
  Flags.KickMembers,
  Flags.ManageChannels,
  Flags.ManageEvents,
  Flags.ManageGuild,
  Flags.ManageGuildExpressions,
  Flags.ManageMessages,
  Flags.ManageNicknames,
  Flags.ManageRoles,
  Flags.ManageThreads,
  Flags.ManageWebhooks,
  Flags.MentionEveryone,
  Flags.ModerateMembers,
  Flags.MoveMembers,
  Flags.MuteMembers,
  Flags.PinMessages,
  Flags.ViewAuditLog,
  Flags.ViewCreatorMonetizationAnalytics,
  Flags.ViewGuildInsights,
]);

/** Each has a sentence with its fix, `role.fault.NAME`. */
export type Fault =
  | 'noBot'
  | 'deleted'
  | 'managed'
  | 'moderation'
  | 'sponsor'
  | 'noPermission'
  | 'tooHigh'
  | 'unmentionable';

/** Why the role is of no use at all. */
export function faultInFinding(survey: Survey, roleId: string): Fault | undefined {
  if (!survey.members.get(survey.botId)) return 'noBot';
  return roleIn(survey, roleId) ? undefined : 'deleted';
}

/** Why Fours cannot take it from a member. */
export function faultInTaking(survey: Survey, roleId: string): Fault | undefined {
  const role = roleIn(survey, roleId);
  if (!role) return faultInFinding(survey, roleId);
  if (role.managed) return 'managed';
  if (!permissionsOf(survey, survey.botId).has(Flags.ManageRoles)) return 'noPermission';
  return outranks(survey, survey.botId, role) ? undefined : 'tooHigh';
}

/** Why Fours will not, or cannot, give it in its sponsor's name. */
export function faultInGiving(
  survey: Survey,
  roleId: string,
  sponsorId: string | undefined,
): Fault | undefined {
  const role = roleIn(survey, roleId);
  if (!role) return faultInFinding(survey, roleId);
  if (carriesModeration(survey, role)) return 'moderation';
  if (role.managed) return 'managed';
  if (!sponsorId || !couldGive(survey, sponsorId, role)) return 'sponsor';
  return faultInTaking(survey, roleId);
}

/** Why a mention of it would notify nobody. */
export function faultInPinging(survey: Survey, roleId: string): Fault | undefined {
  const role = roleIn(survey, roleId);
  if (!role) return faultInFinding(survey, roleId);
  const mayPingAll = permissionsOf(survey, survey.botId).has(Flags.MentionEveryone);
  return role.mentionable || mayPingAll ? undefined : 'unmentionable';
}

function roleIn({ roles }: Survey, roleId: string): Role | undefined {
  return roles.find(({ id }) => id === roleId);
}

/** A new role copies the permissions of @everyone, and those give its holder nothing. */
function carriesModeration(survey: Survey, { id, permissions }: Role): boolean {
  const own = permissions & ~(roleIn(survey, survey.guildId)?.permissions ?? 0n);
  const inChannels = survey.overwrites.filter((each) => each.id === id).map(({ allow }) => allow);
  return [own, ...inChannels].some((allowed) => (allowed & MODERATION) !== 0n);
}

function couldGive(survey: Survey, userId: string, role: Role): boolean {
  if (userId === survey.ownerId) return true;
  return permissionsOf(survey, userId).has(Flags.ManageRoles) && outranks(survey, userId, role);
}

function rolesOf({ members, roles, guildId }: Survey, userId: string): Role[] {
  const held = members.get(userId);
  return held ? roles.filter(({ id }) => id === guildId || held.includes(id)) : [];
}

function permissionsOf(survey: Survey, userId: string): PermissionsBitField {
  return new PermissionsBitField(rolesOf(survey, userId).map(({ permissions }) => permissions));
}

/** Of two roles in one position, the older ranks higher. */
function outranks(survey: Survey, userId: string, role: Role): boolean {
  return rolesOf(survey, userId).some(({ id, position }) =>
    position === role.position ? BigInt(id) < BigInt(role.id) : position > role.position,
  );
}
