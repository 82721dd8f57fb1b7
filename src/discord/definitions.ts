import {
  ChannelType,
  InteractionContextType,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits,
} from 'discord.js';
import { mainGames } from '../play/game-store.ts';
import { ENGLISH, languages, nameOfLanguage } from '../ui/catalogues.ts';
import { type Text, text } from '../ui/text.ts';
import { createTranslator, translatorFor } from '../ui/translator.ts';
import type { Command, Option } from './command.ts';

const TYPES = {
  text: OptionType.String,
  choice: OptionType.String,
  game: OptionType.String,
  language: OptionType.String,
  boolean: OptionType.Boolean,
  integer: OptionType.Integer,
  user: OptionType.User,
  channel: OptionType.Channel,
  role: OptionType.Role,
} as const;

/** The commands as Discord registers them. Their names, and their options', are the same in every language. */
export function definitionsOf(
  commands: readonly Command<Record<string, Option>, never>[],
): object[] {
  const { say } = translatorFor();
  // Translators of its own, so that no catalogue stays in memory for this.
  const others = languages.filter((language) => language !== ENGLISH).map(createTranslator);
  const translated = (words: Text): object =>
    Object.fromEntries(others.map((other) => [other.language, other.say(words)]));
  const described = (key: Text['key']): object => ({
    description: say(text(key)),
    description_localizations: translated(text(key)),
  });
  const choice = (value: string, words: Text, name = say(words)): object => ({
    name,
    name_localizations: translated(words),
    value,
  });

  const games = mainGames(commands.flatMap((command) => command.games ?? [])).map(
    ({ kind, chat }) => choice(kind, chat.title, kind),
  );
  const ownNames = languages.map((value) => ({ name: nameOfLanguage(value), value }));
  return commands.map(({ name, description, options = {}, isForServers, isForManagers }) => ({
    name,
    ...described(description),
    ...(isForManagers && { default_member_permissions: `${PermissionFlagsBits.ManageGuild}` }),
    ...((isForManagers || isForServers) && { contexts: [InteractionContextType.Guild] }),
    options: Object.entries(options).map(([optionName, option]) => ({
      name: optionName,
      type: TYPES[option.type],
      ...described(option.description),
      required: option.required,
      min_value: option.range?.[0],
      max_value: option.range?.[1],
      max_length: option.maxLength,
      autocomplete: 'suggest' in option || undefined,
      channel_types:
        option.type === 'channel'
          ? [ChannelType.GuildText, ChannelType.GuildAnnouncement]
          : undefined,
      choices: [
        ...(option.type === 'game' ? games : []),
        ...(option.choices ?? []).map((value) => choice(value, text(`choice.${value}`))),
        ...(option.type === 'language' ? ownNames : []),
      ],
    })),
  }));
}
