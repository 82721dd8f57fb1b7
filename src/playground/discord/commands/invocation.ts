// The client's side of a slash command: it sends only what the registered definition allows.
import type { APIApplicationCommand, APIApplicationCommandOption } from 'discord.js';
import type { Directory } from '../directory.ts';
import type { Channel, Person, Role } from '../model.ts';
import { channelPayload, partialMemberPayload, rolePayload, userPayload } from '../payloads.ts';
import { appPermissions, memberPermissions } from '../permissions.ts';
import { isOnOffer } from '../places.ts';
import { fitsType, isBranch, OptionType, SLASH_COMMAND } from './schema.ts';

type OptionValue = string | number | boolean;

export interface CommandInput {
  user: Person;
  channel: Channel;
  /** A subcommand follows its command after a space. */
  name: string;
  /** A user, a channel or a role is given by id. */
  options?: Record<string, OptionValue>;
  /** The option that is still being typed, which makes this a request for suggestions. */
  focused?: string;
}

interface SentOption {
  name: string;
  type: number;
  value?: OptionValue;
  focused?: boolean;
  options?: SentOption[];
}

const SUPPORTED_TYPES: number[] = Object.values(OptionType);

/** The command that a name means. A server's own comes last, and so wins over a global one. */
export function findCommand(
  commands: APIApplicationCommand[],
  fullName: string,
): APIApplicationCommand | undefined {
  const [name] = fullName.split(' ');
  return commands.findLast((each) => each.name === name && each.type === SLASH_COMMAND);
}

/** The `data` of a command's interaction. */
export function commandData(
  { name: fullName, user, channel, options: values = {}, focused }: CommandInput,
  command: APIApplicationCommand,
  directory: Directory,
): object {
  const [name, ...subcommands] = fullName.split(' ');
  const mentioned: Person[] = [];
  const chosen: Channel[] = [];
  const roles: Role[] = [];

  function descend(
    definitions: APIApplicationCommandOption[],
    [next, ...rest]: string[],
  ): SentOption[] {
    const branches = definitions.filter(isBranch);
    if (next === undefined) {
      if (branches.length > 0) throw new Error(`/${fullName} needs a subcommand.`);
      return fill(definitions);
    }
    const branch = branches.find((each) => each.name === next);
    if (!branch) throw new Error(`There is no command /${fullName}.`);
    const children = ('options' in branch && branch.options) || [];
    return [{ name: next, type: branch.type, options: descend(children, rest) }];
  }

  function fill(definitions: APIApplicationCommandOption[]): SentOption[] {
    const missing = definitions.find((each) => each.required && values[each.name] === undefined);
    if (missing && !focused) throw new Error(`/${fullName} needs the option ${missing.name}.`);
    return Object.entries(values).map(([optionName, value]) => {
      const definition = definitions.find((each) => each.name === optionName);
      if (!definition) throw new Error(`/${fullName} has no option ${optionName}.`);
      if (optionName === focused) {
        if (!('autocomplete' in definition && definition.autocomplete))
          throw new Error(`${optionName} has no autocomplete.`);
        return { name: optionName, type: definition.type, value, focused: true };
      }
      checkValue(definition, value);
      if (definition.type === OptionType.role) {
        const role =
          channel.guildId && directory.roles.of(channel.guildId).find(({ id }) => id === value);
        if (!role) throw new Error(`${optionName} does not offer the role ${value}.`);
        roles.push(role);
      }
      if (definition.type === OptionType.user) {
        const person = directory.person(String(value));
        if (!person) throw new Error(`${optionName} must be a user, and ${value} is nobody's id.`);
        mentioned.push(person);
      }
      if (definition.type === OptionType.channel) {
        const place = directory.hasChannel(String(value)) && directory.channel(String(value));
        if (!place || !isOnOffer(place, channel, definition.channel_types))
          throw new Error(`${optionName} does not offer the channel ${value}.`);
        chosen.push(place);
      }
      return { name: optionName, type: definition.type, value };
    });
  }

  const options = descend(command.options ?? [], subcommands);
  const resolved = {
    ...(mentioned.length > 0 && resolvePeople(mentioned, channel, directory)),
    ...(chosen.length > 0 && resolveChannels(chosen, user, directory)),
    ...(roles.length > 0 && {
      roles: Object.fromEntries(roles.map((role) => [role.id, rolePayload(role)])),
    }),
  };
  return {
    id: command.id,
    name,
    type: command.type,
    guild_id: command.guild_id,
    ...(options.length > 0 && { options }),
    ...(Object.keys(resolved).length > 0 && { resolved }),
  };
}

function checkValue(option: APIApplicationCommandOption, value: OptionValue): void {
  const { name, type } = option;
  if (!SUPPORTED_TYPES.includes(type))
    throw new Error(`The stand-in cannot send an option of type ${type}.`);
  const choices =
    'choices' in option ? option.choices?.map((choice): OptionValue => choice.value) : undefined;
  if (choices && !choices.includes(value))
    throw new Error(`${name} must be one of: ${choices.join(', ')}.`);
  if (!fitsType(value, type))
    throw new Error(`${JSON.stringify(value)} is the wrong type for ${name}.`);

  const limits: {
    type: number;
    min_value?: number;
    max_value?: number;
    min_length?: number;
    max_length?: number;
  } = option;
  const [size, min = -Infinity, max = Infinity] =
    typeof value === 'string'
      ? [value.length, limits.min_length, limits.max_length]
      : [Number(value), limits.min_value, limits.max_value];
  if (size < min || size > max)
    throw new Error(`${JSON.stringify(value)} is out of range for ${name}.`);
}

function resolveChannels(channels: Channel[], user: Person, directory: Directory): object {
  const partial = (channel: Channel): object => ({
    ...channelPayload(channel),
    permissions: String(memberPermissions(directory, channel, user)),
    ...(directory.hasBot(channel) && {
      app_permissions: String(appPermissions(directory, channel)),
    }),
  });
  return {
    channels: Object.fromEntries(channels.map((channel) => [channel.id, partial(channel)])),
  };
}

function resolvePeople(people: Person[], channel: Channel, directory: Directory): object {
  const member = (person: Person): object =>
    partialMemberPayload(
      directory.roles.heldBy(channel.guildId ?? '', person.id),
      memberPermissions(directory, channel, person),
    );
  return {
    users: Object.fromEntries(people.map((person) => [person.id, userPayload(person)])),
    ...(channel.guildId && {
      members: Object.fromEntries(people.map((person) => [person.id, member(person)])),
    }),
  };
}
