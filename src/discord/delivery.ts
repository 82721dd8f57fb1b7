import type { Screen } from '../ui/screen.ts';

/** After this, Discord may no longer know a repeated post by its nonce. */
export const NONCE_LIFE_MS = 120_000;

/**
 * - `unreachable`: this route is closed, though people may still see the message.
 * - `gone`: nobody can click the message. It or its channel is deleted, or its thread is locked.
 * - `unanswered`: the token's interaction failed, or was answered with something else.
 * - `failed`: the request may or may not have landed.
 */
export type Delivery =
  | {
      readonly status: 'shown';
      readonly messageId: string;
      readonly isPrivate?: boolean;
      /** It took the place of a deferral's placeholder. */
      readonly isFilledIn?: boolean;
    }
  | { readonly status: 'unreachable' | 'gone' | 'unanswered' | 'failed' };

/** The ways to answer one interaction. None of them rejects. */
export interface Reply {
  /** Discord allows this person an Activity here. */
  readonly mayLaunch: boolean;
  /** Replaces the clicked message. */
  update(screen: Screen): Promise<Delivery>;
  /** `isFirst`: this is the first paint, so an existing answer cannot be this board. */
  post(screen: Screen, isFirst?: boolean): Promise<Delivery>;
  /** A message for the person who acted, and nobody else. */
  whisper(screen: Screen): Promise<void>;
  /** Opens the Activity. After false, the interaction still needs its answer. */
  launch(): Promise<boolean>;
  /** Answers without changing anything yet. */
  acknowledge(): Promise<void>;
  /** A private word after this process has answered. */
  add(screen: Screen): Promise<void>;
  /** Leaves the answer to whoever heard this interaction first. */
  ignore(): void;
}

/** The ways to show something when no interaction is waiting. None of them rejects. */
export interface Messages {
  /** Edits the message that this token's interaction was answered with, or one of its follow-ups. */
  editByToken(token: string, screen: Screen, followUpId?: string): Promise<Delivery>;
  edit(channelId: string, messageId: string, screen: Screen): Promise<Delivery>;
  /** Repeating a `nonce` within a few minutes posts nothing new. */
  post(channelId: string, screen: Screen, nonce: string): Promise<Delivery>;
  followUp(token: string, screen: Screen): Promise<Delivery>;
  /** Ends as `gone` once it is. Where the bot is kept out, it takes the token that posted it. */
  delete(channelId: string, messageId: string, token?: string): Promise<Delivery>;
  /** Returns the id of the message's thread, or undefined if Discord will not make one. */
  makeThread(
    channelId: string,
    messageId: string,
    name: string,
    isSlow?: boolean,
  ): Promise<string | undefined>;
  /** Finds a person's direct messages with the bot. Only a post tells whether they take any. */
  openDm(userId: string): Promise<{ readonly channelId: string } | 'refused' | 'failed'>;
  /** Whether the bot can see the channel. Undefined if Discord did not say. */
  hasAccess(channelId: string): Promise<boolean | undefined>;
}
