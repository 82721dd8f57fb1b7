// The stand-in's vocabulary. Types only, because the chat page imports it into the browser.
import type { APIEmbed, APIMessageTopLevelComponent } from 'discord.js';

export interface Person {
  readonly id: string;
  /** The display name. */
  readonly name: string;
  readonly username: string;
  readonly bot?: boolean;
  /** Starts with the role Managers, in every server. */
  readonly isManager?: boolean;
}

export interface Role {
  readonly id: string;
  readonly guildId: string;
  readonly name: string;
  /** A greater one ranks higher. */
  position: number;
  permissions: string;
  /** Otherwise pinging it takes Mention Everyone. */
  mentionable: boolean;
  /** It belongs to a bot or an integration, and nobody can give it. */
  managed: boolean;
  holders: string[];
}

export interface Channel {
  readonly id: string;
  readonly name: string;
  /** Present outside servers. */
  readonly kind?: 'bot-dm' | 'dm' | 'group-dm';
  /** The ids of the only people who see it and act in it. Without this, everyone does. */
  readonly members?: string[];
  /** Absent in direct messages. */
  readonly guildId?: string;
  /** Present in a thread. */
  readonly parentId?: string;
  /** A private thread that the bot has not joined. Its permissions do not show that. */
  readonly isPrivate?: boolean;
  /** Who started the thread. One that was started from a message has that message's id. */
  readonly ownerId?: string;
  deleted?: boolean;
  archived?: boolean;
  locked?: boolean;
  hiddenFromBot?: boolean;
  /** The bot lacks Attach Files. */
  forbidsUploads?: boolean;
  /** The bot may not send messages, though it may answer interactions. In a DM, the person takes none. */
  forbidsPosts?: boolean;
  /** The bot lacks Create Public Threads. */
  forbidsThreads?: boolean;
  /** The bot lacks Send Messages in Threads. */
  forbidsThreadPosts?: boolean;
  /** It holds threads, and no messages of its own. */
  isForum?: boolean;
  /** An announcement channel, or a thread in one. */
  readonly isAnnouncement?: boolean;
  /** How many quiet minutes the bot asked its thread to stay listed for. */
  readonly listedMinutes?: number;
  /** Its members lack Use External Apps. */
  forbidsExternalApps?: boolean;
  /** Its members lack Use Activities. */
  forbidsActivities?: boolean;
  /** By role id, the permissions that its overwrites allow. Only the list of channels shows them. */
  grants?: Record<string, string>;
}

export interface Attachment {
  readonly id: string;
  readonly filename: string;
  readonly description?: string;
  readonly contentType: string;
}

/** One version of a message. An edit replaces the object, so an old view stays as it was. */
export interface ChatMessage {
  readonly id: string;
  readonly channelId: string;
  readonly author: Person;
  readonly content: string;
  /** As the bot sent them: a picture's address stays `attachment://<filename>`. */
  readonly components: APIMessageTopLevelComponent[];
  readonly embeds?: APIEmbed[];
  /** Discord's message flags. A deferred reply has Loading (128) until it is filled in. */
  readonly flags: number;
  readonly attachments: Attachment[];
  readonly createdAt: number;
  readonly editedAt?: number;
  /** The id of the only user who sees an ephemeral message. */
  readonly visibleTo?: string;
  /** The ids of the users notified at creation. Edits and filled-in deferrals notify nobody. */
  readonly pinged: string[];
  /** The interaction whose token made this message, and who caused it. */
  readonly interaction?: { readonly id: string; readonly user: Person };
  /** The slash command that this message answers. */
  readonly command?: { readonly name: string; readonly user: Person };
  /** The id of the clicked message that this one answers. */
  readonly replyTo?: string;
}

export interface Emoji {
  readonly id: string;
  readonly name: string;
}

/** Some interactions reach a bot more than once. */
export interface Delivery {
  readonly times?: number;
  /** Its id, which tells when it was made. By default that is now. */
  readonly id?: string;
}

/** The first accepted callback, or what the client shows as "This interaction failed". */
export type Answer =
  | { type: number; afterMs: number; message?: ChatMessage; choices?: Suggested[] }
  | { type: 'failed' };

/** A value that the bot offers for an option that is being typed. */
export interface Suggested {
  readonly name: string;
  readonly value: string | number;
}

export interface SentInteraction {
  readonly id: string;
  readonly token: string;
  readonly sentAt: number;
  /** Settles within Discord's three seconds and never rejects. */
  readonly answered: Promise<Answer>;
}
