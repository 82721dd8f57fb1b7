import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { APIApplicationCommand } from 'discord.js';
import type { Activities } from './activities/activities.ts';
import { commandsIn, commandsShownTo } from './commands/availability.ts';
import type { CommandInput } from './commands/invocation.ts';
import { BOT, BOT_TOKEN, type ChannelState, Directory, type NewChannel } from './directory.ts';
import type { Gateway } from './gateway/gateway.ts';
import type { Image } from './images.ts';
import {
  type ClickInput,
  pressButton,
  runCommand,
  type SayInput,
  sendText,
} from './interactions/client.ts';
import type {
  Channel,
  ChatMessage,
  Delivery,
  Emoji,
  Person,
  SentInteraction,
  Suggested,
} from './model.ts';
import type { Portal } from './portal.ts';
import { Api, type ApiOptions, type LoggedRequest } from './rest/api.ts';
import type { Fault } from './rest/faults.ts';
import type { Roles } from './roles.ts';
import { createWorld, type Snapshot, snapshotOf, type World } from './world.ts';

export type { Snapshot };

const HOST = '127.0.0.1';
/** Longer than a client's, so that no request races the closing of an idle socket. */
const KEEP_ALIVE_MS = 120_000;

export interface StandInOptions extends ApiOptions {
  /** The default, 0, takes any free port. */
  port?: number;
  people?: Person[];
  channels?: Channel[];
  saved?: Snapshot;
  /** Handles the HTTP requests outside `/api`. */
  fallback?: RequestListener;
}

type ChangeListener = (messageId?: string) => void;

/** A local Discord. A bot connects to `apiUrl`; tests and the chat page act as its people. */
export class StandIn {
  readonly token = BOT_TOKEN;
  readonly bot = BOT;
  readonly url: string;
  readonly apiUrl: string;
  readonly people: Person[];
  readonly channels: Channel[];
  readonly gateway: Pick<Gateway, 'drop' | 'refuse' | 'silence' | 'identifies' | 'resumes'>;
  /** REST requests, in the order in which they ended. */
  readonly requests: LoggedRequest[];
  private readonly world: World;
  private readonly api: Api;
  private readonly listeners = new Set<ChangeListener>();

  static async start(options: StandInOptions = {}): Promise<StandIn> {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
    await once(server.listen(options.port ?? 0, HOST), 'listening');
    try {
      return new StandIn(server, options);
    } catch (error) {
      // A damaged snapshot must not leave the port taken.
      server.close();
      throw error;
    }
  }

  private constructor(
    private readonly server: Server,
    options: StandInOptions,
  ) {
    const address = `${HOST}:${(server.address() as AddressInfo).port}`;
    const directory = new Directory(options.people, options.channels);
    this.world = createWorld(
      directory,
      `ws://${address}/gateway`,
      (id) => this.notify(id),
      options.saved,
    );
    this.api = new Api(this.world, options);
    this.url = `http://${address}`;
    this.apiUrl = `${this.url}/api`;
    this.people = directory.people;
    this.channels = directory.channels;
    this.gateway = this.world.gateway;
    this.requests = this.api.requests;

    server.on('upgrade', (request, stream, head) =>
      this.world.gateway.upgrade(request, stream, head),
    );
    server.on('request', (request, response) => {
      if (request.url?.startsWith('/api/')) this.api.serve(request, response);
      else if (options.fallback) options.fallback(request, response);
      else response.writeHead(404).end();
    });
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.world.interactions.failWaiting();
    this.gateway.drop();
    this.server.closeAllConnections();
    await closed;
  }

  newId(): string {
    return this.world.time.newId();
  }

  addPerson(name: string, { bot }: { bot?: boolean } = {}): Person {
    const person = this.world.directory.addPerson(name, bot);
    this.notify();
    return person;
  }

  /** Named "Player 1" and so on. */
  addPeople(count: number, name = 'Player'): Person[] {
    return Array.from({ length: count }, (_, index) => this.addPerson(`${name} ${index + 1}`));
  }

  /** Sets a person's `locale`, or a server's `guild_locale`. Each starts as en-US. */
  setLocale(personOrGuildId: string, locale: string): void {
    this.world.directory.setLocale(personOrGuildId, locale);
    this.notify();
  }

  localeOf(personOrGuildId: string): string {
    return this.world.directory.localeOf(personOrGuildId);
  }

  /** The thread that the bot started from a message. */
  threadOf(messageId: string): Channel | undefined {
    const { directory } = this.world;
    return directory.hasChannel(messageId) ? directory.channel(messageId) : undefined;
  }

  /** A `kind` makes a direct message, and an unknown `guildId` a new server. */
  addChannel(details: NewChannel): Channel {
    const channel = this.world.directory.addChannel(details);
    this.world.gateway.announce(channel);
    this.notify();
    return channel;
  }

  changeChannel(id: string, state: ChannelState): void {
    Object.assign(this.world.directory.channel(id), state);
    this.notify();
  }

  /** Adds the bot to a server or removes it. This may come before the server's first channel. */
  setBotInServer(guildId: string, present: boolean): void {
    const { directory, gateway } = this.world;
    const before = directory.isBotInServer(guildId);
    directory.setBotInServer(guildId, present);
    if (directory.isBotInServer(guildId) !== before) gateway.announceMembership(guildId);
    this.notify();
  }

  /** As after an invite without the `bot` scope: the server has the commands, but no bot. */
  installWithoutBot(guildId: string): void {
    this.setBotInServer(guildId, false);
    this.world.directory.installWithoutBot(guildId);
    this.notify();
  }

  /** Whether the bot belongs to the channel's server or conversation. */
  hasBot(channel: Channel): boolean {
    return this.world.directory.hasBot(channel);
  }

  /** Whether it has the application, with its bot or without. */
  isInstalledIn(channel: Channel): boolean {
    return this.world.directory.isInstalledIn(channel);
  }

  /** The commands that `command` can send in a channel, for anyone. */
  commandsIn(channel: Channel): APIApplicationCommand[] {
    return commandsIn(this.world, channel);
  }

  /** Those of `commandsIn` that a person's client lists, going by their default permissions. */
  commandsShownTo(person: Person, channel: Channel): APIApplicationCommand[] {
    return commandsShownTo(this.world, channel, person);
  }

  /** The global commands and a server's own, wherever they may be used. */
  commands(guildId?: string): APIApplicationCommand[] {
    return this.world.commands.usableIn(guildId);
  }

  /** The commands of exactly one scope. */
  registered(guildId?: string): APIApplicationCommand[] {
    return this.world.commands.inScope(guildId);
  }

  get roles(): Roles {
    return this.world.directory.roles;
  }

  get portal(): Portal {
    return this.world.portal;
  }

  get activities(): Activities {
    return this.world.activities;
  }

  get emojis(): Emoji[] {
    return this.world.emojis.list();
  }

  image(emojiOrAttachmentId: string): Image | undefined {
    return this.world.images.get(emojiOrAttachmentId);
  }

  /** Throws for what no real client could send. Servers can override default permissions. */
  command(input: CommandInput, delivery: Delivery = {}): SentInteraction {
    return runCommand(this.world, input, delivery);
  }

  /** What the bot offers while the option `focused` is being typed. */
  async suggest(input: CommandInput & { focused: string }): Promise<Suggested[]> {
    const options = { [input.focused]: '', ...input.options };
    const answer = await this.command({ ...input, options }).answered;
    if (answer.type === 'failed') throw new Error('Loading options failed');
    return answer.choices ?? [];
  }

  /** The custom id is not checked, so that stale and unknown buttons can be pressed too. */
  click(input: ClickInput, delivery: Delivery = {}): SentInteraction {
    const wasArchived = this.world.directory.channel(input.message.channelId).archived;
    const sent = pressButton(this.world, input, delivery);
    if (wasArchived) this.notify();
    return sent;
  }

  say(input: SayInput): ChatMessage {
    return sendText(this.world, input);
  }

  message(id: string): ChatMessage | undefined {
    return this.world.messages.get(id);
  }

  /** What one person sees in a channel, oldest first. */
  messages(channelId: string, viewerId: string): ChatMessage[] {
    return this.world.messages.seenBy(viewerId, channelId);
  }

  deleteMessage(id: string): void {
    this.world.messages.delete(id);
  }

  /** Hears of every change, with the id when it is to a message. Returns its own remover. */
  onChange(listener: ChangeListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  snapshot(): Snapshot {
    return snapshotOf(this.world);
  }

  /** One entry for each connected session, so a shard that two processes run is listed twice. */
  connectedShards(): number[] {
    return this.world.gateway.connectedShards();
  }

  /** As if fifteen minutes had passed for every interaction so far. */
  expireTokens(): void {
    this.world.interactions.expireAll();
    this.notify();
  }

  /** Moves Discord's time forward, so that tokens expire and messages age. */
  skip(ms: number): void {
    this.world.time.skippedMs += ms;
    this.notify();
  }

  /** How far Discord's time is ahead of this machine's. */
  get skippedMs(): number {
    return this.world.time.skippedMs;
  }

  /** How many commands and clicks have been sent since the start. */
  get interactionCount(): number {
    return this.world.interactions.count;
  }

  get requestCount(): number {
    return this.api.requestCount;
  }

  /** Returns its own remover. */
  fault(fault: Fault): () => void {
    return this.api.faults.add(fault);
  }

  private notify(messageId?: string): void {
    for (const listener of this.listeners) listener(messageId);
  }
}
