import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  PermissionsBitField,
  type REST,
  type RouteLike,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { type Application, allowsInstall } from './application.ts';

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.AttachFiles;

/** Without threads, a tournament's boards go in its channel. */
const ASKED_FOR = PERMISSIONS | PermissionFlagsBits.CreatePublicThreads;

const SCOPES = ['bot', 'applications.commands'];

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const { ChatInput, PrimaryEntryPoint } = ApplicationCommandType;

const listedSchema = z.array(
  z.looseObject({ name: z.string(), type: z.number().default(ChatInput) }),
);
type Listed = z.infer<typeof listedSchema>;

/** Discord fills these in by itself. Every other field is compared, known to us or not. */
const ASSIGNED = [
  'id',
  'application_id',
  'guild_id',
  'version',
  'dm_permission',
  'default_permission',
];
const GLOBAL_ONLY = ['contexts', 'integration_types'];

/** The commands of one server, or the global ones. */
interface CommandList {
  readonly guildId?: string;
  readonly body: readonly object[];
}

export const ADD_APP_LACKS_BOT =
  '"Add App" would leave out the bot or its permissions. On the Installation page of your application, give ' +
  'Guild Install the scope bot, with View Channels, Send Messages, Send Messages in Threads and Attach Files.';

export function inviteLink(applicationId: string, permissions = ASKED_FOR): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=${SCOPES.join('+')}&permissions=${permissions}`;
}

/** Only a server that wants roles is asked for Manage Roles. */
export function inviteWithRolesLink(applicationId: string, guildId: string): string {
  const invite = inviteLink(applicationId, ASKED_FOR | PermissionFlagsBits.ManageRoles);
  return `${invite}&guild_id=${guildId}&disable_guild_select=true`;
}

export function userInstallLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=${UserInstall}`;
}

/**
 * The install settings under which "Add App" brings the bot, and not only its commands. Undefined
 * if they are in place, or if the application has no such button for servers.
 */
export function missingInstallSettings(application: Application): object | undefined {
  const { integration_types_config: ways, bot_public, custom_install_url } = application;
  if (bot_public === false || custom_install_url || !allowsInstall(application, GuildInstall))
    return undefined;
  const { scopes = [], permissions = '0' } = ways?.[GuildInstall]?.oauth2_install_params ?? {};
  const held = new PermissionsBitField(BigInt(permissions));
  if (scopes.includes('bot') && held.has(PERMISSIONS)) return undefined;
  const oauth2_install_params = {
    scopes: [...new Set([...scopes, ...SCOPES])],
    permissions: `${held.bitfield | ASKED_FOR}`,
  };
  return { integration_types_config: { ...ways, [GuildInstall]: { oauth2_install_params } } };
}

/** Keeps Discord's lists of commands as they should be, writing only those that differ. */
export class Registration {
  constructor(
    private readonly rest: REST,
    private readonly application: Application,
    private readonly definitions: readonly object[],
    private readonly homeGuildId: string | undefined,
  ) {}

  /** Returns whether anything changed. */
  async register(): Promise<boolean> {
    let hasChanged = false;
    for (const list of this.wantedLists()) hasChanged = (await this.set(list)) || hasChanged;
    return hasChanged;
  }

  async isCurrent(): Promise<boolean> {
    return !(await Promise.all(this.wantedLists().map((list) => this.changeTo(list)))).some(
      Boolean,
    );
  }

  /** Commands left in a server by an earlier `DISCORD_GUILD_ID` would show twice there. */
  async clearLeftovers(guildId: string): Promise<void> {
    if (guildId !== this.homeGuildId) await this.set({ guildId, body: [] });
  }

  private wantedLists(): CommandList[] {
    const { definitions } = this;
    if (this.homeGuildId) {
      const body = definitions.map((definition) => ({ ...definition, contexts: undefined }));
      return [{ guildId: this.homeGuildId, body }, { body: [] }];
    }
    const ways = [GuildInstall, UserInstall].filter((way) => allowsInstall(this.application, way));
    const contexts = ways.includes(UserInstall) ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM];
    const reach = { contexts, integration_types: ways };
    return [{ body: definitions.map((definition) => ({ ...reach, ...definition })) }];
  }

  private async set(list: CommandList): Promise<boolean> {
    const body = await this.changeTo(list);
    if (body) await this.rest.put(this.routeOf(list), { body });
    return body !== undefined;
  }

  /** The list to write, or undefined if Discord has it already. */
  private async changeTo(list: CommandList): Promise<Listed | undefined> {
    const query = new URLSearchParams({ with_localizations: 'true' });
    const listed = listedSchema.parse(await this.rest.get(this.routeOf(list), { query }));
    // With Activities on, Discord adds this command, and refuses a list that lacks it.
    const entryPoints = listed.filter(({ type }) => type === PrimaryEntryPoint);
    const wanted = [...listedSchema.parse(list.body), ...entryPoints];
    const ignored = list.guildId ? [...ASSIGNED, ...GLOBAL_ONLY] : ASSIGNED;
    return isDeepStrictEqual(essence(listed, ignored), essence(wanted, ignored))
      ? undefined
      : wanted;
  }

  private routeOf({ guildId }: CommandList): RouteLike {
    return guildId
      ? Routes.applicationGuildCommands(this.application.id, guildId)
      : Routes.applicationCommands(this.application.id);
  }
}

/** Commands in no order. To Discord, a field that is null, false or empty is the same as none. */
function essence(commands: Listed, ignored: readonly string[]): Set<unknown> {
  const unlessBlank = (_: string, value: unknown): unknown =>
    /^(null|false|""|\[]|{})$/.test(JSON.stringify(value)) ? undefined : value;
  return new Set(
    commands.map((command): unknown => {
      const fields = Object.entries(command).filter(([name]) => !ignored.includes(name));
      return JSON.parse(JSON.stringify(Object.fromEntries(fields)), unlessBlank);
    }),
  );
}
