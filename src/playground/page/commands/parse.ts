import type { OptionValues, SlashCommand } from '../../protocol.ts';
import {
  anyOf,
  type CommandScope,
  describeValues,
  isFreeText,
  type Option,
  readValue,
} from './options.ts';

export type Parsed = { name: string; options: OptionValues } | { error: string };

/** An optional `name:`, then a quoted phrase or a word that is not the next option's name. */
const ARGUMENT = /(?=\S)(?:([\w-]+):\s*)?(?:"([^"]*)"|(?![\w-]+:)(\S+))?/g;

/** Reads a whole command, such as `/connect4 @Ben first:them`. */
export function parseCommand(text: string, scope: CommandScope): Parsed {
  const { name, command, rest } = splitCommand(text, scope);
  if (!command) {
    const known = scope.commands.map((each) => `/${each.name}`);
    if (known.length === 0) return { error: `${scope.bot.name} has no commands yet.` };
    return { error: `There is no /${name} command. Try ${anyOf(known)}.` };
  }
  const read = readOptions(command, rest, scope);
  if ('error' in read) return read;
  const missing = command.options.find(
    (option) => option.required && !Object.hasOwn(read.options, option.name),
  );
  if (missing) return { error: `/${command.name} needs its ${missing.name} option.` };
  return { name: command.name, options: read.options };
}

export function splitCommand(
  text: string,
  scope: CommandScope,
): { name: string; command: SlashCommand | undefined; rest: string } {
  const [, name = '', rest = ''] = /^\s*\/(\S*)(.*)$/s.exec(text) ?? [];
  return { name, command: scope.commands.find((each) => each.name === name.toLowerCase()), rest };
}

/** Reads what follows a command's name. A bare value goes to the first free option it fits. */
export function readOptions(
  command: SlashCommand,
  text: string,
  scope: CommandScope,
): { options: OptionValues } | { error: string } {
  const [only, ...others] = command.options;
  if (only && others.length === 0 && isFreeText(only, scope)) return readText(only.name, text);
  const options: OptionValues = {};
  // A text would take anything, even a mistyped name.
  const fits = (option: Option, word: string): boolean =>
    !isFreeText(option, scope) && readValue(option, word, scope) !== undefined;
  for (const [, name, quoted, bare] of withTextsQuoted(command, text, scope).matchAll(ARGUMENT)) {
    const word = quoted ?? bare ?? '';
    const free = command.options.filter((each) => !Object.hasOwn(options, each.name));
    const option = name
      ? command.options.find((each) => each.name === name.toLowerCase())
      : (free.find((each) => fits(each, word)) ?? free[0]);

    if (!option) return { error: noSuchOption(command, name, word) };
    if (!free.includes(option)) return { error: `The ${option.name} option is given twice.` };
    const value = readValue(option, word, scope);
    if (value === undefined) {
      const given = word ? `, not “${word}”` : '';
      return { error: `The ${option.name} option takes ${describeValues(option, scope)}${given}.` };
    }
    options[option.name] = value;
  }
  return { options };
}

/** A named text runs to the next option's name, as in `at:Friday 20:00 repeat:weekly`. */
function withTextsQuoted(command: SlashCommand, text: string, scope: CommandScope): string {
  const anyName = command.options.map(({ name }) => name).join('|');
  const texts = command.options.filter((each) => isFreeText(each, scope)).map(({ name }) => name);
  if (texts.length === 0) return text;
  const named = `"[^"]*"|(?<!\\S)(${texts.join('|')}):\\s*(?!(?:${anyName}):)([^\\s"][^"]*?)(?=\\s+(?:${anyName}):|\\s*$)`;
  return text.replace(new RegExp(named, 'gi'), (whole, name?: string, value?: string) =>
    name ? `${name}:"${value}"` : whole,
  );
}

/** As in Discord, an option of text takes spaces and colons with no quotes round them. */
function readText(name: string, text: string): { options: OptionValues } {
  const typed = text.trim();
  const value = typed.startsWith(`${name}:`) ? typed.slice(name.length + 1).trim() : typed;
  return { options: value ? { [name]: value } : {} };
}

function noSuchOption(command: SlashCommand, name: string | undefined, word: string): string {
  if (command.options.length === 0) return `/${command.name} takes no options.`;
  if (!name) return `/${command.name} has no option left for “${word}”.`;
  const known = command.options.map((option) => option.name);
  return `/${command.name} has no ${name} option. Try ${anyOf(known)}.`;
}
