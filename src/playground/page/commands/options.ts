import type { APIApplicationCommandOption, ApplicationCommandOptionType } from 'discord.js';
import type { Channel, Person, Role } from '../../discord/model.ts';
import { isOnOffer } from '../../discord/places.ts';
import type { OptionValues, Place, View } from '../../protocol.ts';

export type Option = APIApplicationCommandOption;

/** The part of the chat that gives a typed command its meaning. */
export type CommandScope = Pick<View, 'people' | 'bot' | 'viewer' | 'roles'> &
  Pick<Place, 'commands'> & { readonly channel: Channel; readonly channels: readonly Channel[] };

// Spelled out, because importing the enum's values would bundle all of discord.js.
const STRING: ApplicationCommandOptionType.String = 3;
const INTEGER: ApplicationCommandOptionType.Integer = 4;
const BOOLEAN: ApplicationCommandOptionType.Boolean = 5;
const USER: ApplicationCommandOptionType.User = 6;
const CHANNEL: ApplicationCommandOptionType.Channel = 7;
const ROLE: ApplicationCommandOptionType.Role = 8;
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
  if (option.type === CHANNEL) {
    return scope.channels
      .filter((each) => isOnOffer(each, scope.channel, option.channel_types))
      .map(channelChoice);
  }
  if (option.type === ROLE) {
    return scope.roles
      .filter(({ id, guildId }) => guildId === scope.channel.guildId && id !== guildId)
      .map(roleChoice);
  }
  if (option.type === BOOLEAN) {
    return [true, false].map((value) => ({ word: `${value}`, spellings: [`${value}`], value }));
  }
  if (!('choices' in option) || !option.choices?.length) return undefined;
  return option.choices.map(({ name, value }) => {
    const word = /[\s:"]/.test(name) ? `${value}` : name;
    const spellings = [name.toLowerCase(), `${value}`.toLowerCase()];
    return { word, spellings, value, detail: word === name ? undefined : name };
  });
}

export function isFreeText(option: Option, scope: CommandScope): boolean {
  return option.type === STRING && !choicesOf(option, scope);
}

function personChoice(person: Person): Choice {
  const names = [person.name.toLowerCase(), person.username.toLowerCase()];
  const spellings = names.flatMap((name) => [name, `@${name}`]);
  return { word: `@${person.name}`, spellings, value: person.id, person };
}

function channelChoice({ id, name }: Channel): Choice {
  const word = name.toLowerCase().replace(/[\s:"]+/g, '-');
  return { word: `#${word}`, spellings: [word, `#${word}`], value: id };
}

function roleChoice({ id, name }: Role): Choice {
  const word = name.replace(/[\s:"]+/g, '-');
  const names = [name.toLowerCase(), word.toLowerCase()];
  return { word: `@${word}`, spellings: names.flatMap((each) => [each, `@${each}`]), value: id };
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
  if (option.type === STRING) return word;
  if (option.type !== INTEGER && option.type !== NUMBER) return undefined;
  const { min_value = -Infinity, max_value = Infinity } = option;
  const value = Number(word);
  const isNumber = option.type === INTEGER ? /^-?\d+$/.test(word) : Number.isFinite(value);
  return isNumber && value >= min_value && value <= max_value ? value : undefined;
}

/** The limits of a number, in words: "from 15 to 3600". Empty when it has none. */
function describeRange(option: Option): string {
  if (option.type !== INTEGER && option.type !== NUMBER) return '';
  const { min_value: min, max_value: max } = option;
  if (min === undefined) return max === undefined ? '' : `up to ${max}`;
  return max === undefined ? `from ${min}` : `from ${min} to ${max}`;
}

/** What an option takes, in words: "me, them or random". */
export function describeValues(option: Option, scope: CommandScope): string {
  const choices = choicesOf(option, scope);
  if (choices) return anyOf(choices.map(({ word }) => word));
  if (option.type !== INTEGER && option.type !== NUMBER) return 'some text';
  return `a ${option.type === INTEGER ? 'whole ' : ''}number ${describeRange(option)}`.trim();
}

export function anyOf(words: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);
}
