import type { Person, Role } from './model.ts';
import { EVERY_PERMISSION, EVERYONE, Permission } from './permission-flags.ts';
import { refusal } from './refusals.ts';
import { newSnowflake } from './snowflake.ts';

/** Someone who never shows up, so that the rules on rank bind everyone who does. */
const ABSENT_OWNER_ID = '1200000000000000002';

export type RoleDetails = Partial<Pick<Role, 'position' | 'mentionable' | 'managed'>> & {
  readonly permissions?: bigint;
};

/** Lowest first. The club's server has them all, and any other only those that are `everywhere`. */
const FIRST_ROLES: (RoleDetails & { name: string; everywhere?: boolean })[] = [
  { name: 'Challengers', mentionable: true },
  { name: 'Game night', mentionable: true },
  { name: 'Champion' },
  { name: 'Hosts' },
  { name: 'Moderators', permissions: Permission.kickMembers | Permission.manageMessages },
  { name: 'Fours', managed: true, everywhere: true },
  { name: 'Veterans' },
  {
    name: 'Managers',
    permissions: Permission.manageServer | Permission.manageRoles,
    everywhere: true,
  },
];

interface Cast {
  readonly people: readonly Person[];
  readonly botId: string;
  /** The server that has roles for a club, and whose bot has Manage Roles. */
  readonly clubId: string;
}

/** Every server's roles and who holds them, with Discord's rules on rank and Manage Roles. */
export class Roles {
  onChange = (): void => {};
  private readonly byGuild = new Map<string, Role[]>();
  private readonly owners = new Map<string, string>();
  private readonly departed = new Set<string>();

  constructor(private readonly cast: Cast) {}

  /** The first is @everyone, which has the server's id. */
  of(guildId: string): Role[] {
    const roles = this.byGuild.get(guildId) ?? this.firstRoles(guildId);
    this.byGuild.set(guildId, roles);
    return roles;
  }

  all(): Role[] {
    return [...this.byGuild.values()].flat();
  }

  restore(saved: readonly Role[]): void {
    for (const role of structuredClone(saved))
      this.byGuild.set(role.guildId, [...(this.byGuild.get(role.guildId) ?? []), role]);
  }

  named(name: string, guildId = this.cast.clubId): Role {
    const role = this.of(guildId).find((each) => each.name === name);
    if (!role) throw new Error(`No role is called ${name}.`);
    return role;
  }

  /** A new role ranks lowest, unless it is given a position. */
  add(guildId: string, { name, ...details }: RoleDetails & { name: string }): Role {
    const role = roleFrom(newSnowflake(), guildId, name, details);
    this.of(guildId).push(role);
    this.onChange();
    return role;
  }

  change(roleId: string, { permissions, ...details }: RoleDetails): void {
    const rights = permissions !== undefined && { permissions: String(permissions) };
    Object.assign(this.role(roleId), details, rights);
    this.onChange();
  }

  delete(roleId: string): void {
    const role = this.role(roleId);
    const roles = this.of(role.guildId);
    roles.splice(roles.indexOf(role), 1);
    this.onChange();
  }

  /** As the server's owner would, whom no rule binds. */
  give(personId: string, roleId: string, isHeld = true): void {
    const role = this.role(roleId);
    role.holders = [...role.holders.filter((id) => id !== personId), ...(isHeld ? [personId] : [])];
    this.onChange();
  }

  take(personId: string, roleId: string): void {
    this.give(personId, roleId, false);
  }

  /** As the bot asks for it. The member's own rank is no obstacle. */
  setAsBot(guildId: string, personId: string, roleId: string, isHeld: boolean): void {
    const { botId } = this.cast;
    const role = this.of(guildId).find(({ id }) => id === roleId && id !== guildId);
    if (!role) throw refusal('unknownRole');
    if (!this.isMember(guildId, personId)) throw refusal('unknownMember');
    const mayManage = this.permissionsOf(guildId, botId) & Permission.manageRoles;
    const isAbove = this.held(guildId, botId).some((own) => outranks(own, role));
    if (!mayManage || !isAbove || role.managed) throw refusal('missingPermissions');
    this.give(personId, roleId, isHeld);
  }

  /** As after the bot is invited again, with Manage Roles or without. */
  letBotManage(guildId: string, may = true): void {
    this.change(this.named('Fours', guildId).id, {
      permissions: may ? Permission.manageRoles : 0n,
    });
  }

  heldBy(guildId: string, personId: string): string[] {
    return this.held(guildId, personId).map(({ id }) => id);
  }

  /** Before any channel's overwrites. */
  permissionsOf(guildId: string, personId: string): bigint {
    const granted = this.of(guildId)
      .filter(({ id, holders }) => id === guildId || holders.includes(personId))
      .reduce((all, { permissions }) => all | BigInt(permissions), 0n);
    const hasAll = granted & Permission.administrator || this.ownerOf(guildId) === personId;
    return hasAll ? EVERY_PERMISSION : granted;
  }

  ownerOf(guildId: string): string {
    return this.owners.get(guildId) ?? ABSENT_OWNER_ID;
  }

  setOwner(guildId: string, personId: string): void {
    this.owners.set(guildId, personId);
  }

  isMember(guildId: string, personId: string): boolean {
    const { people, botId } = this.cast;
    const exists = personId === botId || people.some(({ id }) => id === personId);
    return exists && !this.departed.has(`${guildId} ${personId}`);
  }

  leave(guildId: string, personId: string): void {
    this.departed.add(`${guildId} ${personId}`);
    for (const id of this.heldBy(guildId, personId)) this.take(personId, id);
  }

  private held(guildId: string, personId: string): Role[] {
    return this.of(guildId).filter(({ holders }) => holders.includes(personId));
  }

  private role(roleId: string): Role {
    const role = this.all().find(({ id }) => id === roleId);
    if (!role) throw refusal('unknownRole');
    return role;
  }

  private firstRoles(guildId: string): Role[] {
    const { people, botId, clubId } = this.cast;
    const isClub = guildId === clubId;
    const managers = people.filter(({ isManager }) => isManager).map(({ id }) => id);
    const roles = FIRST_ROLES.flatMap(({ name, everywhere, ...details }, index) => {
      if (!isClub && !everywhere) return [];
      // Ids are fixed so that stored settings still match their roles after a restart.
      const id = String(BigInt(guildId) + BigInt(index + 1) * 10n ** 16n);
      const role = roleFrom(id, guildId, name, { ...details, position: index + 1 });
      if (name === 'Managers') role.holders = managers;
      if (role.managed) role.holders = [botId];
      if (role.managed && isClub) role.permissions = String(Permission.manageRoles);
      return [role];
    });
    const everyone = { position: 0, permissions: EVERYONE };
    return [roleFrom(guildId, guildId, '@everyone', everyone), ...roles];
  }
}

function roleFrom(id: string, guildId: string, name: string, details: RoleDetails): Role {
  const { position = 1, permissions = 0n, mentionable = false, managed = false } = details;
  const rights = String(permissions);
  return { id, guildId, name, position, permissions: rights, mentionable, managed, holders: [] };
}

/** Of two roles in one position, the older ranks higher. */
function outranks(role: Role, other: Role): boolean {
  return role.position === other.position
    ? BigInt(role.id) < BigInt(other.id)
    : role.position > other.position;
}
