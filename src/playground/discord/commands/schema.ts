import { z } from 'zod';
import { LOCALES } from '../locales.ts';
import { optional } from '../refusals.ts';

export const SLASH_COMMAND = 1;
/** Launches the application's Activity. */
export const ENTRY_POINT = 4;
export const OptionType = {
  subcommand: 1,
  group: 2,
  string: 3,
  integer: 4,
  boolean: 5,
  user: 6,
  channel: 7,
  role: 8,
  number: 10,
} as const;

const MAX_COMMAND_CHARACTERS = 8000;
const MAX_SLASH_COMMANDS = 100;

const slashName = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((name) => name === name.toLowerCase(), 'Names must be lowercase.');
const shortText = z.string().min(1).max(100);

function localized(
  text: z.ZodString,
): z.ZodOptional<z.ZodType<Record<string, string> | undefined>> {
  return optional(
    z.record(
      z.string().refine((locale) => LOCALES.includes(locale), 'Unknown locale.'),
      text,
    ),
  );
}

/** Discord does not keep a flag that is false or a list that is empty. */
const trueOrAbsent = optional(z.boolean().transform((value) => value || undefined));

function listOrAbsent<T>(list: z.ZodType<T[]>): z.ZodOptional<z.ZodType<T[] | undefined>> {
  return optional(list.transform((items) => (items.length > 0 ? items : undefined)));
}

const naming = {
  name: slashName,
  name_localizations: localized(slashName),
  description: shortText,
  description_localizations: localized(shortText),
};

const choice = z.object({
  name: shortText,
  name_localizations: localized(shortText),
  value: z.union([z.string().max(100), z.number()]),
});

const valueOption = z
  .object({
    type: z.literal([3, 4, 5, 6, 7, 8, 9, 10, 11]),
    ...naming,
    required: trueOrAbsent,
    autocomplete: trueOrAbsent,
    choices: listOrAbsent(z.array(choice).max(25)),
    channel_types: listOrAbsent(z.array(z.literal([0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15, 16]))),
    min_value: optional(z.number()),
    max_value: optional(z.number()),
    min_length: optional(z.int().min(0).max(6000)),
    max_length: optional(z.int().min(1).max(6000)),
  })
  .refine((option) => !(option.choices && option.autocomplete), 'Choices exclude autocomplete.')
  .refine(
    ({ type, choices = [] }) => choices.every(({ value }) => fitsType(value, type)),
    "Choices must have the option's type.",
  )
  .refine(
    ({ type, channel_types }) => !channel_types || type === OptionType.channel,
    'Only a channel option has channel types.',
  )
  .refine(
    ({ type, min_value, max_value }) =>
      [min_value, max_value].every((limit) => limit === undefined || fitsType(limit, type)),
    "A range must have the option's type.",
  )
  .refine(
    ({ min_value = -Infinity, max_value = Infinity }) => min_value <= max_value,
    'A range cannot end before it starts.',
  );

export function fitsType(value: unknown, optionType: number): boolean {
  if (optionType === OptionType.integer) return Number.isSafeInteger(value);
  if (optionType === OptionType.number) return Number.isFinite(value);
  return typeof value === (optionType === OptionType.boolean ? 'boolean' : 'string');
}

export function isBranch({ type }: { type: number }): boolean {
  return type === OptionType.subcommand || type === OptionType.group;
}

function allDifferent(keys: string[]): boolean {
  return new Set(keys).size === keys.length;
}

function namesDifferEverywhere(options: Worded[]): boolean {
  return options.every((option) =>
    Object.entries(option.name_localizations ?? {}).every(([locale, name]) =>
      options.every(
        (other) =>
          other === option || (other.name !== name && other.name_localizations?.[locale] !== name),
      ),
    ),
  );
}

function siblings<T extends Worded & { type: number; required?: boolean }>(
  option: z.ZodType<T>,
): z.ZodOptional<z.ZodType<T[] | undefined>> {
  return listOrAbsent(
    z
      .array(option)
      .max(25)
      .refine((all) => allDifferent(all.map(({ name }) => name)), 'Option names must be unique.')
      .refine(namesDifferEverywhere, "A localised name cannot be a sibling's.")
      .refine(
        (all) =>
          all.every(({ required }, index) => !required || index === 0 || all[index - 1]?.required),
        'Required options must come before the others.',
      )
      .refine(
        (all) => all.every(isBranch) || !all.some(isBranch),
        'Subcommands cannot be mixed with other options.',
      ),
  );
}

const subcommand = z.object({
  type: z.literal(OptionType.subcommand),
  ...naming,
  options: siblings(valueOption),
});
const group = z.object({
  type: z.literal(OptionType.group),
  ...naming,
  options: siblings(subcommand),
});

const settings = {
  default_member_permissions: optional(z.string().regex(/^\d+$/)),
  dm_permission: optional(z.boolean()),
  nsfw: optional(z.boolean()),
  contexts: optional(z.array(z.literal([0, 1, 2])).min(1)),
  integration_types: optional(z.array(z.literal([0, 1])).min(1)),
};

interface Worded {
  name: string;
  name_localizations?: Record<string, string>;
  description?: string;
  description_localizations?: Record<string, string>;
  value?: string | number;
  options?: Worded[];
  choices?: Worded[];
}

function longest(text: string, versions: Record<string, string> = {}): number {
  return Math.max(text.length, ...Object.values(versions).map(({ length }) => length));
}

/** Only each field's longest version counts. */
function characters({
  name,
  name_localizations,
  description = '',
  description_localizations,
  value = '',
  options = [],
  choices = [],
}: Worded): number {
  const own =
    longest(name, name_localizations) +
    longest(description, description_localizations) +
    String(value).length;
  return [...options, ...choices].reduce((total, part) => total + characters(part), own);
}

const slashCommand = z
  .object({
    type: z.literal(SLASH_COMMAND).optional(),
    ...naming,
    ...settings,
    options: siblings(z.discriminatedUnion('type', [valueOption, subcommand, group])),
  })
  .refine(
    (command) => characters(command) <= MAX_COMMAND_CHARACTERS,
    `A command cannot exceed ${MAX_COMMAND_CHARACTERS} characters.`,
  );

const menuName = z.string().min(1).max(32);
const menuCommand = z.object({
  type: z.literal([2, 3]),
  name: menuName,
  name_localizations: localized(menuName),
  description: optional(z.literal('')),
  ...settings,
});

const entryPoint = z.object({
  type: z.literal(ENTRY_POINT),
  ...naming,
  ...settings,
  description: optional(z.string().max(100)),
  handler: z.literal([1, 2]),
});

export const commandList = z
  .array(z.discriminatedUnion('type', [slashCommand, menuCommand, entryPoint]))
  .refine(
    (all) => allDifferent(all.map(({ type = SLASH_COMMAND, name }) => `${type} ${name}`)),
    'Command names must be unique.',
  )
  .refine(
    (all) =>
      all.filter(({ type = SLASH_COMMAND }) => type === SLASH_COMMAND).length <= MAX_SLASH_COMMANDS,
    `A scope holds at most ${MAX_SLASH_COMMANDS} slash commands.`,
  );

export type CommandDefinition = z.infer<typeof commandList>[number];
