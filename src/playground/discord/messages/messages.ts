import type { Directory } from '../directory.ts';
import type { Emojis } from '../emojis.ts';
import type { Images } from '../images.ts';
import type { Channel, ChatMessage, Role } from '../model.ts';
import { Permission } from '../permission-flags.ts';
import { appPermissions } from '../permissions.ts';
import { isMember } from '../places.ts';
import { refusal } from '../refusals.ts';
import type { Time } from '../time.ts';
import { mergeAttachments } from './attachments.ts';
import type { Draft } from './draft.ts';
import { Flag, flagsAfterEdit } from './flags.ts';
import { pingedBy } from './mentions.ts';
import { checkMessage } from './rules.ts';

/** What is fixed when a message is created. */
export type Envelope = Pick<
  ChatMessage,
  'channelId' | 'author' | 'flags' | 'visibleTo' | 'interaction' | 'command' | 'replyTo'
>;

/** Every message of every channel. A refused write changes nothing. */
export class Messages {
  private readonly byId = new Map<string, ChatMessage>();
  private readonly byChannel = new Map<string, Map<string, ChatMessage>>();

  constructor(
    private readonly directory: Directory,
    private readonly time: Time,
    private readonly emojis: Emojis,
    private readonly images: Images,
    private readonly changed: (messageId: string) => void,
    saved: ChatMessage[] = [],
  ) {
    for (const message of saved) this.index(message);
  }

  get(id: string): ChatMessage | undefined {
    return this.byId.get(id);
  }

  all(): ChatMessage[] {
    return [...this.byId.values()];
  }

  seenBy(viewerId: string, channelId: string): ChatMessage[] {
    if (!isMember(this.directory.channel(channelId), viewerId)) return [];
    const messages = [...(this.byChannel.get(channelId)?.values() ?? [])];
    return messages.filter(({ visibleTo }) => !visibleTo || visibleTo === viewerId);
  }

  post(envelope: Envelope, draft: Draft): ChatMessage {
    const channel = this.directory.liveChannel(envelope.channelId);
    const isPublic = !envelope.visibleTo;
    if (isPublic && channel.locked) throw refusal('threadLocked');

    const blank: ChatMessage = {
      ...envelope,
      id: this.time.newId(),
      createdAt: this.time.now(),
      content: '',
      components: [],
      attachments: [],
      pinged: [],
    };
    const message = envelope.flags & Flag.loading ? blank : this.apply(blank, draft);
    if (isPublic && channel.archived) channel.archived = false;
    const pinged = pingedBy(
      message,
      draft.allowed_mentions,
      this.directory.people,
      this.pingableRoles(channel),
    ).filter((id) => isMember(channel, id));
    return this.publish({ ...message, pinged });
  }

  edit(current: ChatMessage, draft: Draft): ChatMessage {
    const channel = this.directory.liveChannel(current.channelId);
    // An ephemeral message is no part of its thread, so the thread's state does not bind it.
    if (!current.visibleTo && channel.locked) throw refusal('threadLocked');
    if (!current.visibleTo && channel.archived) throw refusal('threadArchived');

    const flags = flagsAfterEdit(current.flags, draft.flags);
    const editedAt = current.flags & Flag.loading ? undefined : this.time.now();
    return this.publish(this.apply({ ...current, flags, editedAt }, draft));
  }

  markAsStarter(message: ChatMessage): void {
    this.publish({ ...message, flags: message.flags | Flag.hasThread });
  }

  delete(id: string): void {
    const message = this.byId.get(id);
    if (!message) throw refusal('unknownMessage');
    this.byId.delete(id);
    this.byChannel.get(message.channelId)?.delete(id);
    for (const attachment of message.attachments) this.images.delete(attachment.id);
    this.changed(id);
  }

  private pingableRoles(channel: Channel): Role[] {
    if (!channel.guildId) return [];
    const mayPingAll = appPermissions(this.directory, channel) & Permission.mentionEveryone;
    return this.directory.roles
      .of(channel.guildId)
      .filter((role) => mayPingAll || role.mentionable);
  }

  private apply(before: ChatMessage, draft: Draft): ChatMessage {
    const channel = this.directory.channel(before.channelId);
    if (draft.uploads.length > 0 && this.directory.is(channel, 'forbidsUploads')) {
      throw refusal('missingPermissions');
    }
    const { attachments, added } = mergeAttachments(before.attachments, draft);
    const after: ChatMessage = {
      ...before,
      attachments,
      ...(draft.content !== undefined && { content: draft.content ?? '' }),
      ...(draft.components !== undefined && { components: draft.components ?? [] }),
      ...(draft.embeds !== undefined && { embeds: draft.embeds ?? [] }),
    };
    checkMessage(after, draft, this.emojis);

    for (const [id, image] of added) this.images.set(id, image);
    for (const old of before.attachments) {
      if (!attachments.includes(old)) this.images.delete(old.id);
    }
    return after;
  }

  private publish(message: ChatMessage): ChatMessage {
    this.index(message);
    this.changed(message.id);
    return message;
  }

  private index(message: ChatMessage): void {
    const channel = this.byChannel.get(message.channelId) ?? new Map<string, ChatMessage>();
    this.byChannel.set(message.channelId, channel.set(message.id, message));
    this.byId.set(message.id, message);
  }
}
