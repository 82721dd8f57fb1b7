import { deadlineOf } from '../../play/clocks.ts';
import type { Place } from '../../play/place.ts';
import type { Screen } from '../../ui/screen.ts';
import type { Text, Ui } from '../../ui/text.ts';
import type { Delivery } from '../delivery.ts';
import type { Interaction } from '../interaction.ts';
import { type ChatGame, isShared } from './chat-game.ts';
import {
  type ChatState,
  type GameMessage,
  isAlive,
  mayRestore,
  type Painted,
  type Token,
  withMessage,
} from './chat-state.ts';
import { movedNotice, statusNotice } from './links.ts';
import type { ChatParts } from './parts.ts';
import { viewContextOf } from './view-context.ts';

/** Until then, an interaction that Discord knows no answer to may still get one. */
const ANSWER_WINDOW_MS = 4000;

/** What the person who clicked is to be told, besides being shown the board. */
export interface News {
  readonly answer?: Text;
  /** The click came from an older view, and changed nothing. */
  readonly wasIgnored?: boolean;
}

/** One go at making Discord show a game, by the cheapest route that works. */
export class Painter {
  private readonly painted: Painted = { finished: [], gone: [], failed: false };
  private readonly ui: Ui;
  private readonly screen: Screen;
  /** Only tokens can reach a private message, as if the bot were not there. */
  private readonly bot: Place['bot'];
  private chat: ChatState;
  /** The token of the interaction in hand, or of one whose answer is no use as a board. */
  private token: Token | undefined;
  /** The older copy on which a click has just been ignored. */
  private ignoredOn: string | undefined;

  constructor(
    private readonly parts: ChatParts,
    private readonly game: ChatGame,
  ) {
    this.ui = parts.uiFor(game.language);
    const screen = game.rules.chat.view(game.state, viewContextOf(game, this.ui));
    const isPrivate = game.rules.isPrivate?.(game.state);
    // A role is pinged by a game's first message, and by no copy of it.
    const roleMentions = game.chat.message ? undefined : screen.roleMentions;
    this.screen = { ...screen, roleMentions, isPrivate, isSilent: isPrivate || screen.isSilent };
    this.bot = isPrivate ? 'absent' : game.place.bot;
    this.chat = game.chat;
    this.painted.isBehind = game.chat.isBehind;
  }

  /** In the usual case this is one request: the interaction's answer carries the whole board. */
  async paint(interaction?: Interaction, news: News = {}): Promise<Painted> {
    const { pendingPost, message, paints } = this.chat;
    if (pendingPost && pendingPost.value === interaction?.token) {
      // A game that only moves down has notified its players already.
      const screen = { ...this.screen, isSilent: this.screen.isSilent || message !== undefined };
      this.settle(pendingPost, await interaction.reply.post(screen, paints === 1));
    } else if (interaction) {
      return this.answerClick(interaction, news);
    } else if (pendingPost && this.parts.time.now() - pendingPost.at >= ANSWER_WINDOW_MS) {
      const delivery = await this.editByToken(pendingPost, this.screen);
      this.settle(
        pendingPost,
        delivery.status === 'shown' ? { ...delivery, isFilledIn: true } : delivery,
      );
    }
    return this.paintTheRest(interaction === undefined);
  }

  /** The board shows the game, and any other message becomes a link to it. */
  private async answerClick(
    interaction: Interaction,
    { answer, wasIgnored }: News,
  ): Promise<Painted> {
    const { reply, arrivedAt, clicked, place } = interaction;
    const { messages, time, uiFor } = this.parts;
    const token = { value: interaction.token, at: arrivedAt };
    const boardId = this.chat.message?.id;
    const notice = (): Screen => {
      const ui = uiFor(interaction.ui.language, this.ui.language);
      const isLinked = !this.painted.isBehind || !this.painted.finished.includes(boardId ?? '');
      return statusNotice({ ...this.game, chat: this.chat }, ui, answer, isLinked);
    };
    if (!clicked) {
      await reply.whisper(notice());
      return this.paintTheRest(false);
    }
    if (place.channelId === this.game.place.channelId) this.token = token;
    const isBoard = clicked.id === boardId;
    // No link is given to a board that is about to be replaced.
    const isLate =
      !isBoard && this.chat.isBehind && this.bot && !isAlive(this.chat.message?.token, time.now());
    if (isLate) await reply.acknowledge();

    if (!isBoard && clicked.isPrivate) {
      if (!isLate) await reply.update(notice());
      const painted = await this.paintTheRest(false);
      const isOutdated = this.chat.message?.id !== boardId || (painted.isBehind && !painted.failed);
      if (isLate || isOutdated) await messages.editByToken(token.value, notice());
      return painted;
    }
    if (wasIgnored) this.ignoredOn = clicked.id;
    if (isLate) {
      this.markShown({ id: clicked.id, token });
    } else {
      const delivery = await reply.update(
        isBoard ? this.screen : movedNotice(this.game, this.ui, wasIgnored),
      );
      if (delivery.status === 'failed' && isBoard) this.painted.failed = true;
      if (isShownAt(delivery, clicked)) {
        this.markShown({ id: clicked.id, token });
        this.painted.finished.push(clicked.id);
      }
    }
    const painted = await this.paintTheRest(false);
    if (answer) await reply.add(notice());
    return painted;
  }

  private async paintTheRest(isRepaint: boolean): Promise<Painted> {
    const { place, rules, state, endedAt, chat } = this.game;
    const { painted } = this;
    const { message } = this.chat;
    const status = message && (await this.edit(message, this.screen));
    if (status === 'shown') painted.isBehind = undefined;
    if (status === 'gone' && endedAt === undefined) painted.isBehind = true;
    if (this.needsNewMessage()) await this.postAnew();

    for (const old of this.chat.retiring ?? []) {
      await this.edit(
        old,
        movedNotice({ ...this.game, chat: this.chat }, this.ui, old.id === this.ignoredOn),
      );
    }

    const isAtDeadline = chat.checkedFor !== undefined && chat.checkedFor === deadlineOf(this.game);
    // A repaint is asked for when an older paint may have landed last.
    const isInDoubt = isRepaint && !isAtDeadline && !chat.isOnlyWarning;
    if (status === 'unreachable' && isInDoubt && !painted.shown) painted.isBehind = true;
    painted.isUnreachable = (status === 'unreachable' && !painted.shown) || undefined;
    const wasLost = painted.gone.length > 0 || (chat.isBehind && isAtDeadline);
    painted.isRestored = wasLost && !painted.isBehind && endedAt === undefined && mayRestore(chat);
    // An interaction's permissions do not tell of a private thread, or of a server without the bot.
    if (!place.bot && !chat.isAccessKnown && rules.chat.reminder?.(state)?.isSlow) {
      painted.hasAccess = await this.parts.messages.hasAccess(place.channelId);
    }
    return painted;
  }

  private needsNewMessage(): boolean {
    const { rules, state, endedAt, parent } = this.game;
    const { isBehind, failed, gone } = this.painted;
    if (!isBehind || failed || this.chat.pendingPost) return false;
    if (this.token) return true;
    // If a command made it, and no token is left to ask, Discord may have shown that as failed.
    if (!this.chat.message && !this.chat.isOwnPost && !parent) return false;
    if (gone.length === 0) return true;
    // A deleted board comes back to be played on, or to show how several people's game ended.
    return endedAt === undefined
      ? mayRestore(this.chat)
      : rules.results.duel?.(state) !== undefined || rules.isForMany === true;
  }

  /** As the bot where it may, and else as a follow-up of any token that still lives. */
  private async postAnew(): Promise<void> {
    const { messages, time } = this.parts;
    const { id, place } = this.game;
    const { message, spareToken } = this.chat;
    let delivery: Delivery = { status: 'unreachable' };
    let token: Token | undefined;
    if (this.bot !== 'absent') {
      delivery = await messages.post(place.channelId, this.screen, message?.id ?? id);
    }
    for (const candidate of [this.token ?? spareToken, message?.token]) {
      if (delivery.status === 'shown' || delivery.status === 'failed') break;
      if (!isAlive(candidate, time.now())) continue;
      token = { ...candidate, isFollowUp: true };
      delivery = await messages.followUp(token.value, this.screen);
    }
    if (delivery.status === 'failed') {
      this.painted.failed = true;
      this.painted.settled = undefined;
    }
    if (delivery.status !== 'shown' || (delivery.isPrivate && isShared(this.game))) return;
    // Every older message must now point to this one.
    this.painted.finished = [...this.painted.gone];
    this.markShown({ id: delivery.messageId, token });
  }

  private settle(pendingPost: Token, delivery: Delivery): void {
    if (delivery.status === 'failed') {
      this.painted.failed = true;
      return;
    }
    this.painted.settled = pendingPost;
    this.painted.wasUnanswered = delivery.status === 'unanswered';
    this.chat = { ...this.chat, pendingPost: undefined };
    // A public game's board may be private only where Discord itself made the answer so.
    const mustBePublic = !this.screen.isPrivate;
    if (
      delivery.status === 'shown' &&
      !(mustBePublic && delivery.isPrivate && delivery.isFilledIn)
    ) {
      this.painted.isFilledIn = delivery.isFilledIn;
      this.markShown({ id: delivery.messageId, token: pendingPost });
    } else if (delivery.status === 'shown' || delivery.status === 'gone') {
      this.token = pendingPost;
    }
  }

  private markShown(message: GameMessage): void {
    this.chat = withMessage(this.chat, message);
    const isNewest = this.chat.message?.id === message.id;
    this.painted.shown = message;
    if (!isNewest) return;
    this.painted.isBehind = undefined;
    this.painted.finished.push(message.id);
  }

  /** A token works where the bot cannot see the channel, so it goes first. */
  private async edit(
    message: GameMessage,
    screen: Screen,
  ): Promise<Delivery['status'] | undefined> {
    if (this.painted.finished.includes(message.id)) return undefined;
    const { channelId } = this.game.place;
    const byToken = await this.editByToken(message.token, screen, message.id);
    let { status } = byToken;
    if (status !== 'failed' && !isShownAt(byToken, message)) {
      // Skip a request that must fail: Discord bans an address that makes too many.
      const asBot =
        this.bot === 'absent'
          ? undefined
          : await this.parts.messages.edit(channelId, message.id, screen);
      if (asBot && asBot.status !== 'unreachable') status = asBot.status;
      else if (status !== 'gone') status = 'unreachable';
    }
    if (status === 'failed') this.painted.failed = true;
    else this.painted.finished.push(message.id);
    if (status === 'gone') this.painted.gone.push(message.id);
    return status;
  }

  private async editByToken(
    token: Token | undefined,
    screen: Screen,
    messageId?: string,
  ): Promise<Delivery> {
    const { messages, time } = this.parts;
    if (!isAlive(token, time.now())) return { status: 'unreachable' };
    return messages.editByToken(token.value, screen, token.isFollowUp ? messageId : undefined);
  }
}

function isShownAt(delivery: Delivery, message: { id: string }): boolean {
  return delivery.status === 'shown' && delivery.messageId === message.id;
}
