import type { Person } from '../../discord/model.ts';
import type { OptionValues } from '../../protocol.ts';
import { type CommandScope, choicesOf, type Option } from './options.ts';
import { readOptions, splitCommand } from './parse.ts';

export interface Suggestion {
  readonly label: string;
  readonly detail?: string;
  readonly person?: Person;
  /** The composer's whole text once this is accepted. */
  readonly text: string;
}

/** The argument still being typed: an optional `name:`, then the start of a word. */
const LAST_ARGUMENT = /(?<=\s)(?:([\w-]+):\s*)?([^\s:]*)$/;

/** Ways to carry on from the end of a partly typed command. */
export function complete(text: string, scope: CommandScope): Suggestion[] {
  if (!text.trimStart().startsWith('/')) return [];
  const { name, command, rest } = splitCommand(text, scope);
  if (rest === '') return commandSuggestions(name.toLowerCase(), scope);

  const last = LAST_ARGUMENT.exec(rest);
  if (!command || !last) return [];
  const earlier = rest.slice(0, last.index);
  const read = readOptions(command, earlier, scope);
  if ('error' in read) return [];

  const head = `/${command.name}${earlier}`;
  const optionName = last[1]?.toLowerCase();
  const typed = last[2]?.toLowerCase() ?? '';
  const free = command.options.filter((option) => !Object.hasOwn(read.options, option.name));
  const values = (option: Option): Suggestion[] => valueSuggestions(head, option, typed, scope);
  if (optionName) return free.filter((option) => option.name === optionName).flatMap(values);

  const names = free
    .filter((option) => option.name.startsWith(typed))
    .map((option) => ({
      label: `${option.name}:`,
      detail: option.description,
      text: `${head}${option.name}:`,
    }));
  return typed === '' ? names : [...names, ...free.flatMap(values)];
}

/** A command whose last option has autocomplete, and is still being typed. */
interface Typing {
  readonly name: string;
  readonly options: OptionValues;
  readonly focused: string;
  /** The composer's text, up to that option's value. */
  readonly head: string;
}

export function typingIn(text: string, scope: CommandScope): Typing | undefined {
  const { command, rest } = splitCommand(text, scope);
  if (!command) return undefined;
  const anyName = command.options.map(({ name }) => name).join('|');
  const [, earlier = '', focused = '', typed = ''] =
    new RegExp(`^(.*\\s)(${anyName}):\\s*"?([^"]*)$`).exec(rest) ?? [];
  const option = command.options.find(({ name }) => name === focused);
  // A space follows an accepted suggestion.
  if (!option || !('autocomplete' in option && option.autocomplete) || /\s$/.test(typed))
    return undefined;
  const read = readOptions(command, earlier, scope);
  if ('error' in read) return undefined;
  const head = `/${command.name}${earlier}${focused}:`;
  return { name: command.name, options: { ...read.options, [focused]: typed }, focused, head };
}

function commandSuggestions(typed: string, scope: CommandScope): Suggestion[] {
  return scope.commands
    .filter(({ name }) => name.includes(typed))
    .sort((a, b) => a.name.indexOf(typed) - b.name.indexOf(typed))
    .map(({ name, description }) => ({
      label: `/${name}`,
      detail: description,
      text: `/${name} `,
    }));
}

function valueSuggestions(
  head: string,
  option: Option,
  typed: string,
  scope: CommandScope,
): Suggestion[] {
  return (choicesOf(option, scope) ?? [])
    .filter(({ spellings }) => spellings.some((spelling) => spelling.startsWith(typed)))
    .map(({ word, detail, person }) => ({
      label: word,
      detail,
      person,
      text: `${head}${option.name}:${word} `,
    }));
}
