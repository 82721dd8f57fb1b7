import type { ApiRequest, ApiResult } from '../../src/discord/api.ts';
import type { MessageBody } from '../../src/discord/render.ts';
import { CHANNELS, type Channel } from './channels.ts';
import type { FakeTime } from './fake-time.ts';

const DISCORD_EPOCH = Date.UTC(2015, 0, 1);
const EPHEMERAL = 64;
const LOADING = 128;
const RICH = 1 << 15;

export interface Message {
  id: string;
  channelId: string;
  content: string;
  components: MessageBody['components'];
  flags: number;
}

export interface Sent {
  id: string;
  by: string;
  channelId: string;
  at: number;
  clickedId?: string;
  /** The message that the token edits, once the interaction is answered. */
  originalId?: string;
  /** When its token first changed the clicked message. */
  updatedAt?: number;
}

const refused = (code: number): ApiResult => ({ status: 'refused', code });
const ok = (body?: unknown): ApiResult => ({ status: 'ok', body });

/** Discord's rules on answers and tokens, with no sockets, so that it can run on a fake clock. */
export class FakeDiscord {
  readonly messages = new Map<string, Message>();
  /** By token, which here is the interaction's id. */
  readonly interactions = new Map<string, Sent>();
  /** When people deleted a message. */
  readonly deletedAt = new Map<string, number>();
  readonly archived = new Set<string>();
  /** Those that the bot made. A deleted one is closed. */
  readonly threads = new Map<string, Channel>();
  private readonly owners = new Map<string, string>();
  private tokensLiveFrom = 0;
  private readonly nonces = new Map<string, Message>();
  private idsMade = 0n;
  onShow: (message: Message) => void = () => {};

  constructor(private readonly time: FakeTime) {}

  /** A snowflake, because blitz times a click by its id. */
  newId() {
    return `${(BigInt(this.time.now() - DISCORD_EPOCH) << 22n) + ++this.idsMade}`;
  }

  channelOf(id: string) {
    return this.threads.get(id) ?? (CHANNELS.find((channel) => channel.id === id) as Channel);
  }

  /** The person whose interaction made this message. */
  ownerOf(messageId: string) {
    return this.owners.get(messageId);
  }

  open(by: string, channelId: string, clickedId?: string) {
    const sent: Sent = { id: this.newId(), by, channelId, at: this.time.now(), clickedId };
    this.interactions.set(sent.id, sent);
    this.archived.delete(channelId);
    return sent;
  }

  deleteByHand(id: string) {
    if (this.messages.delete(id)) this.deletedAt.set(id, this.time.now());
  }

  deleteThread(id: string | undefined) {
    const thread = this.threads.get(id ?? '');
    if (thread) thread.isOpen = false;
    for (const message of this.messages.values()) {
      if (message.channelId === id) this.deleteByHand(message.id);
    }
  }

  /** As if 15 minutes had passed for all but the latest interactions. */
  expireTokens() {
    this.tokensLiveFrom = this.time.now() - 10_000;
  }

  handle({ method, route, body }: ApiRequest): ApiResult {
    const [, root, first = '', second = '', third = '', fourth = ''] = route.split('/');
    if (root === 'channels') {
      if (this.isDeleted(first)) return refused(10003);
      if (!this.channelOf(first).isOpen) return refused(50001);
      if (fourth === 'threads') return this.makeThread(first, third);
      if (method === 'GET') return ok({ id: first });
      if (method === 'PATCH') return this.edit(third, body as MessageBody);
      if (method === 'DELETE') return this.messages.delete(third) ? ok() : refused(10008);
      const { nonce } = body as { nonce: string };
      const message = this.nonces.get(nonce) ?? this.create(first, body as MessageBody);
      this.nonces.set(nonce, message);
      return ok(message);
    }
    const sent = this.interactions.get(second) as Sent;
    if (this.isDeleted(sent.channelId)) return refused(10003);
    if (root === 'interactions') return this.callback(sent, body as never);
    if (!sent.originalId) return refused(10015);
    if (this.time.now() - sent.at > 15 * 60_000 || sent.at < this.tokensLiveFrom)
      return refused(50027);
    const id = /^\d+$/.test(fourth) ? fourth : sent.originalId;
    if (method === 'GET') return ok(this.messages.get(id));
    if (method === 'POST') return ok(this.create(sent.channelId, body as MessageBody, sent.by));
    if (method === 'PATCH') return this.editFor(sent, id, body as MessageBody);
    return this.messages.delete(id) ? ok() : refused(10008);
  }

  private isDeleted(channelId: string) {
    return this.threads.get(channelId)?.isOpen === false;
  }

  private makeThread(parentId: string, id: string) {
    const { guildId, mayMakeThreads } = this.channelOf(parentId);
    if (!mayMakeThreads) return refused(50013);
    if (!this.messages.has(id)) return refused(10008);
    if (this.threads.has(id)) return refused(160004);
    this.threads.set(id, {
      guildId,
      id,
      parentId,
      claims: 'member',
      isOpen: true,
      mayArchive: true,
    });
    return ok({ id });
  }

  private editFor(sent: Sent, id: string, body: MessageBody) {
    const result = this.edit(id, body);
    if (result.status === 'ok' && id === sent.clickedId) sent.updatedAt ??= this.time.now();
    return result;
  }

  private callback(sent: Sent, { type, data }: { type: number; data?: MessageBody }) {
    if (sent.originalId) return refused(40060);
    if (this.time.now() - sent.at > 3000) return refused(10062);
    if (type === 4 || type === 5) {
      const message = this.create(
        sent.channelId,
        type === 4 ? data : { flags: (data?.flags ?? 0) | LOADING },
        sent.by,
      );
      sent.originalId = message.id;
      return ok(type === 4 ? { resource: { message } } : undefined);
    }
    const result = data ? this.editFor(sent, sent.clickedId ?? '', data) : ok();
    if (result.status === 'ok') sent.originalId = sent.clickedId;
    return result;
  }

  private create(channelId: string, body?: Partial<MessageBody>, by?: string) {
    this.archived.delete(channelId);
    const { content, components = [], flags = 0 } = body ?? {};
    const id = this.newId();
    if (by) this.owners.set(id, by);
    return this.show({ id, channelId, content: content ?? '', components, flags });
  }

  private edit(id: string, { content, components, flags = 0 }: MessageBody) {
    const old = this.messages.get(id);
    if (!old) return refused(10008);
    if (this.archived.has(old.channelId)) return refused(50083);
    if (old.flags & RICH && content) return refused(50035);
    return ok(
      this.show({
        ...old,
        content: content ?? '',
        components,
        flags: (old.flags & ~LOADING) | flags,
      }),
    );
  }

  private show(message: Message) {
    this.messages.set(message.id, message);
    this.onShow(message);
    return message;
  }
}

export function isPrivate(message: Message) {
  return (message.flags & EPHEMERAL) !== 0;
}
