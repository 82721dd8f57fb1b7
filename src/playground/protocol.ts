// What the server and the page say to each other. Types only, so the browser may import it.
import type { APIApplicationCommandOption } from 'discord.js';
import type { Channel, ChatMessage, Person, Role, Suggested } from './discord/model.ts';

/** Its description, and its options' and choices' words, are in the viewer's language. */
export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  readonly options: readonly APIApplicationCommandOption[];
}

/** Option values by name. A person, a channel or a role is given by id. */
export type OptionValues = Record<string, string | number | boolean>;

/** A channel as one person finds it. */
export interface Place extends Channel {
  readonly hasBot: boolean;
  /** A server can have the commands without the bot. */
  readonly isInstalled: boolean;
  readonly guildLocale?: string;
  readonly commands: readonly SlashCommand[];
}

/** Everything one person may see. Each server-sent event carries a whole one. */
export interface View {
  readonly viewer: Person;
  /** The viewer's. */
  readonly locale: string;
  readonly isAutoplayOn: boolean;
  readonly people: readonly Person[];
  readonly bot: Person;
  readonly botOnline: boolean;
  /** How far the playground's time is ahead of the browser's. */
  readonly skippedMs: number;
  readonly channels: readonly Place[];
  readonly roles: readonly Role[];
  readonly messages: readonly ChatMessage[];
}

/** How far to skip: by a day or a week, past the month's end, or along a channel's next countdown. */
export type Skip = 'day' | 'week' | 'month' | 'countdown';

/** What a person can do. Channels and messages are given by id. */
export type Action =
  | { type: 'say'; channel: string; text: string }
  | { type: 'command'; channel: string; name: string; options: OptionValues }
  /** Asks for the autocomplete of the option that is being typed. */
  | { type: 'suggest'; channel: string; name: string; options: OptionValues; focused: string }
  | { type: 'click'; message: string; customId: string }
  | { type: 'dismiss'; message: string }
  | { type: 'delete'; message: string }
  | { type: 'change-thread'; channel: string; archived: boolean; locked: boolean }
  /** For a server, or else for whoever asks. */
  | { type: 'set-locale'; locale: string; server?: string }
  | { type: 'autoplay'; on: boolean }
  | { type: 'expire-tokens' }
  | { type: 'skip'; skip: Skip; channel: string }
  | { type: 'hold-role'; role: string; on: boolean }
  | { type: 'let-bot-manage'; server: string; on: boolean };

export interface ActionResult {
  /** Why it did not work, in words for the person who tried. */
  readonly error?: string;
  readonly choices?: readonly Suggested[];
}
