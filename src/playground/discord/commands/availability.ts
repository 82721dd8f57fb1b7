// Which commands a place has, and which of them a person is shown.
import type { APIApplicationCommand } from 'discord.js';
import type { Channel, Person } from '../model.ts';
import { memberPermissions } from '../permissions.ts';
import { contextOf, Install } from '../places.ts';
import type { World } from '../world.ts';

/** The installations that a command works through. A server's own commands need its bot. */
export function installsOf(command: APIApplicationCommand): number[] {
  return command.integration_types ?? [Install.server];
}

export function commandsIn(
  { commands, directory }: World,
  channel: Channel,
): APIApplicationCommand[] {
  const installs = directory.installsIn(channel);
  return commands.usableIn(channel.guildId).filter((command) => {
    const contexts: number[] | null | undefined = command.contexts;
    const fitsContext = contexts?.includes(contextOf(channel)) ?? true;
    return fitsContext && installsOf(command).some((install) => installs.includes(install));
  });
}

/** Default permissions bind only in servers. "0" is for administrators, and nobody here is one. */
export function commandsShownTo(
  world: World,
  channel: Channel,
  person: Person,
): APIApplicationCommand[] {
  const held = memberPermissions(world.directory, channel, person);
  return commandsIn(world, channel).filter(({ default_member_permissions: required }) => {
    if (!channel.guildId || !required) return true;
    const needed = BigInt(required);
    return needed !== 0n && (held & needed) === needed;
  });
}
