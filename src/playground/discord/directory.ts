import type { Channel, Person } from './model.ts';
import { refusal } from './refusals.ts';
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
const GAMES_CHANNEL_ID = '1200000000000000101';

const DEFAULT_PEOPLE: Person[] = [
  { id: '1200000000000000011', name: 'Ada', username: 'ada' },
  { id: '1200000000000000012', name: 'Ben', username: 'ben' },
  { id: '1200000000000000013', name: 'Cleo', username: 'cleo' },
];

const DEFAULT_CHANNELS: Channel[] = [
  { id: GAMES_CHANNEL_ID, name: 'games', guildId: DEFAULT_GUILD_ID },
  { id: '1200000000000000102', name: 'general', guildId: DEFAULT_GUILD_ID },
  {
    id: '1200000000000000103',
    name: 'side-table',
    guildId: DEFAULT_GUILD_ID,
    parentId: GAMES_CHANNEL_ID,
  },
];

export type NewChannel = Pick<Channel, 'name' | 'guildId' | 'parentId'>;
export type ChannelState = Pick<Channel, 'deleted' | 'archived' | 'locked' | 'hiddenFromBot'>;

/** Who and where: people, channels, and the servers that the channels imply. */
export class Directory {
  readonly people: Person[] = [];
  readonly channels: Channel[] = [];
  /** Each server's channels, by server id. */
  readonly guilds = new Map<string, Channel[]>();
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

  addChannel({ name, guildId, parentId }: NewChannel): Channel {
    const sibling = parentId ? this.channel(parentId) : this.channels[0];
    return this.listChannel({
      id: newSnowflake(),
      name,
      guildId: guildId ?? sibling?.guildId ?? DEFAULT_GUILD_ID,
      ...(parentId && { parentId }),
    });
  }

  person(id: string): Person | undefined {
    return this.peopleById.get(id);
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

  /** A thread is deleted or hidden along with its parent. */
  is(channel: Channel, state: 'deleted' | 'hiddenFromBot'): boolean {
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
