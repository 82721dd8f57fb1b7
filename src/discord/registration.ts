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
import { type Application, allowsUserInstall } from './application.ts';
import type { Command } from './command.ts';

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.AttachFiles;

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const EVERYWHERE = {
  contexts: [Guild, BotDM, PrivateChannel],
  integration_types: [GuildInstall, UserInstall],
};
const WITH_THE_BOT = { contexts: [Guild, BotDM], integration_types: [GuildInstall] };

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
    const definitions = this.commands.map(({ definition }) => definition);
    if (!this.homeGuildId) {
      const reach = allowsUserInstall(this.application) ? EVERYWHERE : WITH_THE_BOT;
      return this.set(
        undefined,
        definitions.map((definition) => ({ ...reach, ...definition })),
      );
    }
    const changed = await this.set(
      this.homeGuildId,
      definitions.map((definition) => ({ ...definition, contexts: undefined })),
    );
    return (await this.set(undefined, [])) || changed;
  }

  /** Commands left in a server by an earlier `DISCORD_GUILD_ID` would show twice there. */
  async clearLeftovers(guildId: string): Promise<void> {
    if (guildId !== this.homeGuildId) await this.set(guildId, []);
  }

  private async set(guildId: string | undefined, wanted: readonly object[]): Promise<boolean> {
    const route: RouteLike = guildId
      ? Routes.applicationGuildCommands(this.application.id, guildId)
      : Routes.applicationCommands(this.application.id);
    const essence = (list: unknown): unknown =>
      z
        .array(guildId ? guildCommandSchema : globalCommandSchema)
        .parse(list)
        .sort((a, b) => a.name.localeCompare(b.name));
    if (isDeepStrictEqual(essence(await this.rest.get(route)), essence(wanted))) return false;
    await this.rest.put(route, { body: wanted });
    return true;
  }
}
