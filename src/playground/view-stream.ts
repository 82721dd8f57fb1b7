import type { ServerResponse } from 'node:http';
import type { APIApplicationCommand, APIApplicationCommandOption } from 'discord.js';
import { localized } from './discord/locales.ts';
import type { Channel, Person } from './discord/model.ts';
import { isMember } from './discord/places.ts';
import type { StandIn } from './discord/stand-in.ts';
import type { Place, SlashCommand, View } from './protocol.ts';
import { onChange, type Stage } from './stage.ts';

/** Each event carries a whole view, so this bounds its size however long the chat grows. */
const MESSAGES_PER_CHANNEL = 100;

/** Sends a person's view as server-sent events: now, and after every change. */
export function streamViews(stage: Stage, viewerId: string | null, response: ServerResponse): void {
  const { standIn, autoplay } = stage;
  // A new tab has not chosen anyone yet.
  const viewer = standIn.people.find(({ id }) => id === viewerId) ?? standIn.people[0];
  if (!viewer) throw new Error('The playground has no people.');
  let stale = true;

  // A burst of changes makes one event, and a slow reader gets only the latest view.
  const flush = (): void => {
    if (!stale || response.writableNeedDrain || response.destroyed) return;
    stale = false;
    response.write(`data: ${JSON.stringify(viewOf(stage, viewer))}\n\n`);
  };
  const unsubscribe = onChange(stage, () => {
    stale = true;
    setImmediate(flush);
  });

  response.on('drain', flush).on('close', unsubscribe).on('close', autoplay.reserve(viewer.id));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  flush();
}

function viewOf({ standIn, autoplay }: Stage, viewer: Person): View {
  const channels = standIn.channels.filter((each) => !each.deleted && isMember(each, viewer.id));
  const servers = new Set(channels.flatMap(({ guildId }) => guildId ?? []));
  return {
    viewer,
    locale: standIn.localeOf(viewer.id),
    isAutoplayOn: autoplay.isOn,
    people: standIn.people,
    bot: standIn.bot,
    botOnline: standIn.connectedShards().length > 0,
    skippedMs: standIn.skippedMs,
    channels: channels.map((channel) => placeOf(standIn, viewer, channel)),
    roles: [...servers].flatMap((id) => standIn.roles.of(id)),
    messages: channels.flatMap(({ id }) =>
      standIn.messages(id, viewer.id).slice(-MESSAGES_PER_CHANNEL),
    ),
  };
}

function placeOf(standIn: StandIn, viewer: Person, channel: Channel): Place {
  return {
    ...channel,
    hasBot: standIn.hasBot(channel),
    isInstalled: standIn.isInstalledIn(channel),
    guildLocale: channel.guildId && standIn.localeOf(channel.guildId),
    commands: standIn
      .commandsShownTo(viewer, channel)
      .map((command) => commandIn(standIn.localeOf(viewer.id), command)),
  };
}

function commandIn(locale: string, command: APIApplicationCommand): SlashCommand {
  return {
    name: command.name,
    description: localized(command.description, command.description_localizations, locale),
    options: (command.options ?? []).map((option) => optionIn(locale, option)),
  };
}

/** Without the other languages, which would be most of each view. */
function optionIn(
  locale: string,
  { description_localizations, ...option }: APIApplicationCommandOption,
): APIApplicationCommandOption {
  const description = localized(option.description, description_localizations, locale);
  const choices = ('choices' in option ? option.choices : undefined)?.map(
    ({ name, name_localizations, value }) => ({
      name: localized(name, name_localizations, locale),
      value,
    }),
  );
  return { ...option, description, choices } as APIApplicationCommandOption;
}
