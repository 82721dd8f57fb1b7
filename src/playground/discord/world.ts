import type { APIApplicationCommand } from 'discord.js';
import { Activities } from './activities/activities.ts';
import { CommandRegistry } from './commands/registry.ts';
import type { Directory } from './directory.ts';
import { Emojis } from './emojis.ts';
import { Gateway } from './gateway/gateway.ts';
import { type Images, restoreImages, type SavedImage, saveImages } from './images.ts';
import { type Interaction, Interactions } from './interactions/interactions.ts';
import { Messages } from './messages/messages.ts';
import type { Channel, ChatMessage, Emoji, Role } from './model.ts';
import { Portal } from './portal.ts';
import { Time } from './time.ts';

/** Everything that Discord knows, shared by the REST routes and the people who use it. */
export interface World {
  readonly directory: Directory;
  readonly time: Time;
  readonly images: Images;
  readonly portal: Portal;
  readonly activities: Activities;
  readonly emojis: Emojis;
  readonly commands: CommandRegistry;
  readonly messages: Messages;
  readonly interactions: Interactions;
  readonly gateway: Gateway;
}

/** What lets a chat outlive a restart. It survives JSON unchanged. */
export interface Snapshot {
  messages: ChatMessage[];
  commands: APIApplicationCommand[];
  emojis: Emoji[];
  images: SavedImage[];
  interactions: Interaction[];
  skippedMs?: number;
  /** Those that the bot started. */
  threads?: Channel[];
  locales?: Record<string, string>;
  roles?: Role[];
}

export function createWorld(
  directory: Directory,
  gatewayUrl: string,
  changed: (messageId?: string) => void,
  saved: Snapshot | undefined,
): World {
  for (const thread of saved?.threads ?? []) directory.addThread(thread);
  for (const [id, locale] of Object.entries(saved?.locales ?? {})) directory.setLocale(id, locale);
  directory.roles.restore(saved?.roles ?? []);
  directory.roles.onChange = changed;
  const images = restoreImages(saved?.images ?? []);
  const emojis = new Emojis(images, changed, saved?.emojis);
  const portal = new Portal();
  const time = new Time(saved?.skippedMs);
  return {
    directory,
    time,
    images,
    portal,
    activities: new Activities(portal, time),
    emojis,
    commands: new CommandRegistry(portal, changed, saved?.commands),
    messages: new Messages(directory, time, emojis, images, changed, saved?.messages),
    interactions: new Interactions(time, saved?.interactions),
    gateway: new Gateway(gatewayUrl, directory, portal, changed),
  };
}

export function snapshotOf(world: World): Snapshot {
  return {
    messages: world.messages.all(),
    commands: world.commands.all(),
    emojis: world.emojis.list(),
    images: saveImages(world.images),
    interactions: world.interactions.live(),
    skippedMs: world.time.skippedMs,
    threads: world.directory.channels.filter(({ ownerId }) => ownerId).map((each) => ({ ...each })),
    roles: structuredClone(world.directory.roles.all()),
    locales: Object.fromEntries(world.directory.locales),
  };
}
