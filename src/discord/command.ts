import type { RESTPostAPIChatInputApplicationCommandsJSONBody } from 'discord.js';
import type { Logger } from 'pino';
import type { Person } from '../games/person.ts';
import type { Interaction } from '../play/interaction.ts';
import type { Play } from '../play/play.ts';
import type { Store } from '../store/store.ts';

export interface Services {
  readonly play: Play;
  readonly store: Store;
  readonly log: Logger;
  readonly turnSeconds: number;
  readonly idleSeconds: number;
}

export interface Options {
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined;
  user(name: string): (Person & { readonly isBot: boolean }) | undefined;
}

export interface Command {
  readonly definition: RESTPostAPIChatInputApplicationCommandsJSONBody;
  /** Whether the usual answer is for its user only. */
  readonly isPrivate?: boolean;
  run(interaction: Interaction, options: Options, services: Services): Promise<void>;
  /** A click on a button made by `commandButtonId`. It usually updates the clicked message. */
  press?(interaction: Interaction, words: readonly string[], services: Services): Promise<void>;
}

export function commandButtonId(command: string, ...words: (string | number)[]): string {
  return [`/${command}`, ...words].join(':');
}

export function choicesOf(values: readonly string[]): { name: string; value: string }[] {
  return values.map((value) => ({ name: value, value }));
}
