import type { APIApplicationCommandOption, ApplicationCommandOptionType } from 'discord.js';
import type { Person } from '../../discord/model.ts';
import type { OptionValues, Place, View } from '../../protocol.ts';

export type Option = APIApplicationCommandOption;

/** The part of the chat that gives a typed command its meaning. */
export type CommandScope = Pick<View, 'people' | 'bot' | 'viewer'> & Pick<Place, 'commands'>;

// Spelled out, because importing the enum's values would bundle all of discord.js.
const STRING: ApplicationCommandOptionType.String = 3;
const INTEGER: ApplicationCommandOptionType.Integer = 4;
const BOOLEAN: ApplicationCommandOptionType.Boolean = 5;
const USER: ApplicationCommandOptionType.User = 6;
const NUMBER: ApplicationCommandOptionType.Number = 10;

export interface Choice {
  /** How it is written in the composer: one word. */
  readonly word: string;
  /** Everything it answers to, in lower case. */
  readonly spellings: readonly string[];
  readonly value: OptionValues[string];
  readonly detail?: string;
  readonly person?: Person;
}

/** The values an option takes, or undefined when it takes free text or any number. */
export function choicesOf(option: Option, scope: CommandScope): Choice[] | undefined {
  if (option.type === USER) {
    const others = scope.people.filter(({ id }) => id !== scope.viewer.id);
    return [...others, scope.viewer, scope.bot].map(personChoice);
  }
  if (option.type === BOOLEAN) {
    return [true, false].map((value) => ({ word: `${value}`, spellings: [`${value}`], value }));
  }
  if (!('choices' in option) || !option.choices?.length) return undefined;
  return option.choices.map(({ name, value }) => {
    const word = /\s/.test(name) ? `${value}` : name;
    const spellings = [name.toLowerCase(), `${value}`.toLowerCase()];
    return { word, spellings, value, detail: word === name ? undefined : name };
  });
}

function personChoice(person: Person): Choice {
  const names = [person.name.toLowerCase(), person.username.toLowerCase()];
  const spellings = names.flatMap((name) => [name, `@${name}`]);
  return { word: `@${person.name}`, spellings, value: person.id, person };
}

/** The value that `word` stands for, or undefined when the option does not take it. */
export function readValue(
  option: Option,
  word: string,
  scope: CommandScope,
): OptionValues[string] | undefined {
  if (word === '') return undefined;
  const choices = choicesOf(option, scope);
  if (choices) {
    return choices.find(({ spellings }) => spellings.includes(word.toLowerCase()))?.value;
  }
  if (option.type === INTEGER) return /^-?\d+$/.test(word) ? Number(word) : undefined;
  if (option.type === NUMBER) return Number.isFinite(Number(word)) ? Number(word) : undefined;
  return option.type === STRING ? word : undefined;
}

/** What an option takes, in words: "me, them or random". */
export function describeValues(option: Option, scope: CommandScope): string {
  const choices = choicesOf(option, scope);
  if (choices) return anyOf(choices.map(({ word }) => word));
  if (option.type === INTEGER) return 'a whole number';
  return option.type === NUMBER ? 'a number' : 'some text';
}

export function anyOf(words: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);
}
