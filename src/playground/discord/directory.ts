import { DEFAULT_LOCALE, LOCALES } from './locales.ts';
import type { Channel, Person } from './model.ts';
import { Context, contextOf, Install } from './places.ts';
import { refusal } from './refusals.ts';
import { Roles } from './roles.ts';
import { newSnowflake } from './snowflake.ts';

// Ids are fixed so that stored games still match their players and channels after a restart.
export const BOT: Person = {
  id: '1200000000000000001',
  name: 'Fours',
  username: 'Fours',
  bot: true,
};

/** Shaped like a real token, which begins with the bot's id. It guards nothing. */
export const BOT_TOKEN = `${Buffer.from(BOT.id).toString('base64url')}.stand-in.not-a-secret`;

const DEFAULT_GUILD_ID = '1200000000000000100';
const BOTLESS_GUILD_ID = '1200000000000000200';
const COMMANDS_ONLY_GUILD_ID = '1200000000000000400';
const STRICT_GUILD_ID = '1200000000000000500';
const GAMES_CHANNEL_ID = '1200000000000000101';

const ADA: Person = { id: '1200000000000000011', name: 'Ada', username: 'ada', isManager: true };
const BEN: Person = { id: '1200000000000000012', name: 'Ben', username: 'ben' };
const CLEO: Person = { id: '1200000000000000013', name: 'Cleo', username: 'cleo' };
export const DEFAULT_PEOPLE = [ADA, BEN, CLEO];

export const DEFAULT_CHANNELS: Channel[] = [
  { id: GAMES_CHANNEL_ID, name: 'games', guildId: DEFAULT_GUILD_ID },
  { id: '1200000000000000102', name: 'general', guildId: DEFAULT_GUILD_ID },
  {
    id: '1200000000000000103',
    name: 'side-table',
    guildId: DEFAULT_GUILD_ID,
    parentId: GAMES_CHANNEL_ID,
  },
  { id: '1200000000000000104', name: 'backstage', guildId: DEFAULT_GUILD_ID, hiddenFromBot: true },
  {
    id: '1200000000000000105',
    name: 'back-room',
    guildId: DEFAULT_GUILD_ID,
    parentId: GAMES_CHANNEL_ID,
    isPrivate: true,
  },
  { id: '1200000000000000106', name: 'text-only', guildId: DEFAULT_GUILD_ID, forbidsUploads: true },
  { id: '1200000000000000201', name: 'lounge', guildId: BOTLESS_GUILD_ID },
  { id: '1200000000000000401', name: 'arcade', guildId: COMMANDS_ONLY_GUILD_ID },
  {
    id: '1200000000000000501',
    name: 'library',
    guildId: STRICT_GUILD_ID,
    forbidsExternalApps: true,
  },
  { id: '1200000000000000301', name: BOT.name, kind: 'bot-dm', members: [ADA.id] },
  { id: '1200000000000000302', name: BOT.name, kind: 'bot-dm', members: [BEN.id] },
  { id: '1200000000000000303', name: BOT.name, kind: 'bot-dm', members: [CLEO.id] },
  { id: '1200000000000000304', name: 'Ada and Ben', kind: 'dm', members: [ADA.id, BEN.id] },
  {
    id: '1200000000000000305',
    name: 'Game night',
    kind: 'group-dm',
    members: [ADA.id, BEN.id, CLEO.id],
  },
];

type InheritedState =
  | 'deleted'
  | 'forbidsThreads'
  | 'forbidsThreadPosts'
  | 'hiddenFromBot'
  | 'forbidsPosts'
  | 'forbidsUploads'
  | 'forbidsExternalApps';
export type ChannelState = Pick<
  Channel,
  InheritedState | 'archived' | 'locked' | 'forbidsActivities' | 'grants'
>;
export type NewChannel = Pick<
  Channel,
  'name' | 'kind' | 'members' | 'guildId' | 'parentId' | 'isPrivate' | 'isForum' | 'isAnnouncement'
> &
  ChannelState;

/** Who and where: people, channels, and the servers that the channels imply. */
export class Directory {
  readonly people: Person[] = [];
  readonly channels: Channel[] = [];
  readonly roles = new Roles({ people: this.people, botId: BOT.id, clubId: DEFAULT_GUILD_ID });
  /** Each server's channels, by server id. */
  readonly guilds = new Map<string, Channel[]>();
  /** By the id of a person or a server, where it is not the default. */
  readonly locales = new Map<string, string>();
  private readonly botlessGuilds = new Set([
    BOTLESS_GUILD_ID,
    COMMANDS_ONLY_GUILD_ID,
    STRICT_GUILD_ID,
  ]);
  private readonly commandsOnlyGuilds = new Set([COMMANDS_ONLY_GUILD_ID]);
  private readonly peopleById = new Map([[BOT.id, BOT]]);
  private readonly channelsById = new Map<string, Channel>();

  constructor(people = DEFAULT_PEOPLE, channels = DEFAULT_CHANNELS) {
    for (const person of people) this.listPerson(person);
    for (const channel of channels) this.listChannel({ ...channel });
  }

  addPerson(name: string, bot?: boolean): Person {
    const id = newSnowflake();
    const username = name.toLowerCase().replace(/[^a-z0-9_.]/g, '') || `user${id}`;
    return this.listPerson({ id, name, username, ...(bot && { bot }) });
  }

  addChannel(details: NewChannel): Channel {
    const { kind, guildId, parentId } = details;
    const id = newSnowflake();
    if (kind && (guildId || parentId)) throw new Error('A direct message is in no server.');
    if (kind) return this.listChannel({ ...details, id });
    const sibling = parentId ? this.channel(parentId) : this.channels[0];
    return this.listChannel({
      ...details,
      id,
      guildId: guildId ?? sibling?.guildId ?? DEFAULT_GUILD_ID,
    });
  }

  /** Lists a thread that the bot has started. */
  addThread(thread: Channel): Channel {
    return this.listChannel({ ...thread });
  }

  localeOf(personOrGuildId: string): string {
    return this.locales.get(personOrGuildId) ?? DEFAULT_LOCALE;
  }

  setLocale(personOrGuildId: string, locale: string): void {
    if (!LOCALES.includes(locale)) throw new Error(`Discord has no locale ${locale}.`);
    this.locales.set(personOrGuildId, locale);
  }

  setBotInServer(guildId: string, present: boolean): void {
    this.commandsOnlyGuilds.delete(guildId);
    if (present) this.botlessGuilds.delete(guildId);
    else this.botlessGuilds.add(guildId);
  }

  installWithoutBot(guildId: string): void {
    this.botlessGuilds.add(guildId);
    this.commandsOnlyGuilds.add(guildId);
  }

  isBotInServer(guildId: string): boolean {
    return this.guilds.has(guildId) && !this.botlessGuilds.has(guildId);
  }

  /** The entries of `guilds` that have the bot. */
  botGuilds(): [string, Channel[]][] {
    return [...this.guilds].filter(([id]) => this.isBotInServer(id));
  }

  /** Whether the bot belongs to the channel's server or conversation, seeing the channel or not. */
  hasBot(channel: Channel): boolean {
    return channel.guildId
      ? this.isBotInServer(channel.guildId)
      : contextOf(channel) === Context.botDm;
  }

  /** Whether the bot's own token opens the channel. */
  botCanAccess(channel: Channel): boolean {
    return this.hasBot(channel) && !channel.isPrivate && !this.is(channel, 'hiddenFromBot');
  }

  /** Whether the channel's server or conversation has the application, with its bot or without. */
  isInstalledIn(channel: Channel): boolean {
    return this.hasBot(channel) || this.commandsOnlyGuilds.has(channel.guildId ?? '');
  }

  /** The installations that reach a channel. Everyone has the app on their account. */
  installsIn(channel: Channel): number[] {
    return this.isInstalledIn(channel) ? [Install.server, Install.user] : [Install.user];
  }

  person(id: string): Person | undefined {
    return this.peopleById.get(id);
  }

  hasChannel(id: string): boolean {
    return this.channelsById.has(id);
  }

  channel(id: string): Channel {
    const channel = this.channelsById.get(id);
    if (!channel) throw refusal('unknownChannel');
    return channel;
  }

  /** A channel that still exists. */
  liveChannel(id: string): Channel {
    const channel = this.channel(id);
    if (this.is(channel, 'deleted')) throw refusal('unknownChannel');
    return channel;
  }

  /** A thread takes these states from its parent too. */
  is(channel: Channel, state: InheritedState): boolean {
    const parent = channel.parentId ? this.channelsById.get(channel.parentId) : undefined;
    return Boolean(channel[state] || parent?.[state]);
  }

  private listPerson(person: Person): Person {
    this.people.push(person);
    this.peopleById.set(person.id, person);
    return person;
  }

  private listChannel(channel: Channel): Channel {
    this.channels.push(channel);
    this.channelsById.set(channel.id, channel);
    if (channel.guildId) {
      const siblings = this.guilds.get(channel.guildId) ?? [];
      siblings.push(channel);
      this.guilds.set(channel.guildId, siblings);
    }
    return channel;
  }
}
