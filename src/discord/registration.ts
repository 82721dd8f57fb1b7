import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
  type REST,
  type RouteLike,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { type Application, allowsInstall } from './application.ts';
import type { Command } from './command.ts';

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.AttachFiles;

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** Keeps what a definition can set and fills in Discord's defaults, so that two compare equal. */
const optionSchema = z.object({
  type: z.number(),
  name: z.string(),
  description: z.string(),
  required: z.boolean().default(false),
  choices: z.array(z.object({ name: z.string(), value: z.unknown() })).default([]),
});
const guildCommandSchema = z.object({
  name: z.string(),
  description: z.string(),
  options: z.array(optionSchema).default([]),
  default_member_permissions: z.string().nullable().default(null),
});
const globalCommandSchema = guildCommandSchema.extend({
  contexts: z.array(z.number()).nullish(),
  integration_types: z.array(z.number()).nullish(),
});

/** The commands of one server, or the global ones. */
interface CommandList {
  readonly guildId?: string;
  readonly body: readonly object[];
}

export function inviteLink(applicationId: string): string {
  const scope = 'bot+applications.commands';
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=${scope}&permissions=${PERMISSIONS}`;
}

export function userInstallLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=${UserInstall}`;
}

/** Keeps Discord's lists of commands as they should be, writing only those that differ. */
export class Registration {
  constructor(
    private readonly rest: REST,
    private readonly application: Application,
    private readonly commands: readonly Command[],
    private readonly homeGuildId: string | undefined,
  ) {}

  /** Returns whether anything changed. */
  async register(): Promise<boolean> {
    let hasChanged = false;
    for (const list of this.wantedLists()) hasChanged = (await this.set(list)) || hasChanged;
    return hasChanged;
  }

  async isCurrent(): Promise<boolean> {
    return (await Promise.all(this.wantedLists().map((list) => this.matches(list)))).every(Boolean);
  }

  /** Commands left in a server by an earlier `DISCORD_GUILD_ID` would show twice there. */
  async clearLeftovers(guildId: string): Promise<void> {
    if (guildId !== this.homeGuildId) await this.set({ guildId, body: [] });
  }

  private wantedLists(): CommandList[] {
    const definitions = this.commands.map(({ definition }) => definition);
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
    if (await this.matches(list)) return false;
    await this.rest.put(this.routeOf(list), { body: list.body });
    return true;
  }

  private async matches(list: CommandList): Promise<boolean> {
    const essence = (commands: unknown): unknown =>
      z
        .array(list.guildId ? guildCommandSchema : globalCommandSchema)
        .parse(commands)
        .sort((a, b) => a.name.localeCompare(b.name));
    return isDeepStrictEqual(essence(await this.rest.get(this.routeOf(list))), essence(list.body));
  }

  private routeOf({ guildId }: CommandList): RouteLike {
    return guildId
      ? Routes.applicationGuildCommands(this.application.id, guildId)
      : Routes.applicationCommands(this.application.id);
  }
}
