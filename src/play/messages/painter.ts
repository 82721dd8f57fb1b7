import type { Clock } from '../../clock.ts';
import type { Screen } from '../../ui/screen.ts';
import type { Text, Ui } from '../../ui/text.ts';
import type { Interaction } from '../interaction.ts';
import { deadlineOf, isShared, type StoredGame } from '../stored-game.ts';
import type { Delivery, Messages } from './delivery.ts';
import {
  type GameMessage,
  type GameMessages,
  isAlive,
  mayRestore,
  type Painted,
  type Token,
  withMessage,
} from './game-messages.ts';
import { movedNotice, statusNotice } from './links.ts';
import { viewContextOf } from './view-context.ts';

/** Until then, an interaction that Discord knows no answer to may still get one. */
const ANSWER_WINDOW_MS = 4000;

export interface PainterParts {
  readonly messages: Messages;
  readonly clock: Clock;
  readonly uiFor: (language?: string, boardLanguage?: string) => Ui;
}

/** What the person who clicked is to be told, besides being shown the board. */
interface News {
  readonly answer?: Text;
  /** The click came from an older view, and changed nothing. */
  readonly wasIgnored?: boolean;
}

/** One go at making Discord show a game, by the cheapest route that works. */
export class Painter {
  private readonly painted: Painted = { finished: [], gone: [], failed: false };
  private readonly ui: Ui;
  private readonly screen: Screen;
  private board: GameMessages;
  /** The token of the interaction in hand, or of one whose answer is no use as a board. */
  private token: Token | undefined;
  /** The older copy on which a click has just been ignored. */
  private ignoredOn: string | undefined;

  constructor(
    private readonly parts: PainterParts,
    private readonly game: StoredGame,
  ) {
    this.ui = parts.uiFor(game.language);
    this.screen = game.rules.view(game.state, viewContextOf(game, this.ui));
    this.board = game.board;
    this.painted.isBehind = game.board.isBehind;
  }

  /** In the usual case this is one request: the interaction's answer carries the whole board. */
  async paint(interaction?: Interaction, news: News = {}): Promise<Painted> {
    const { posting, message, paints } = this.board;
    if (posting && posting.value === interaction?.token) {
      // A game that only moves down has notified its players already.
      const screen = { ...this.screen, isSilent: message !== undefined };
      this.settle(posting, await interaction.reply.post(screen, paints === 1));
    } else if (interaction) {
      return this.answerClick(interaction, news);
    } else if (posting && this.parts.clock.now() - posting.at >= ANSWER_WINDOW_MS) {
      const delivery = await this.editByToken(posting, this.screen);
      this.settle(
        posting,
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
    const { messages, clock, uiFor } = this.parts;
    const token = { value: interaction.token, at: arrivedAt };
    const boardId = this.board.message?.id;
    const notice = (): Screen => {
      const ui = uiFor(interaction.ui.language, this.ui.language);
      const isLinked = !this.painted.isBehind || !this.painted.finished.includes(boardId ?? '');
      return statusNotice({ ...this.game, board: this.board }, ui, answer, isLinked);
    };
    if (!clicked) {
      await reply.whisper(notice());
      return this.paintTheRest(false);
    }
    if (place.channelId === this.game.place.channelId) this.token = token;
    const isBoard = clicked.id === boardId;
    // No link is given to a board that is about to be replaced.
    const isLate =
      !isBoard &&
      this.board.isBehind &&
      this.game.place.bot &&
      !isAlive(this.board.message?.token, clock.now());
    if (isLate) await reply.acknowledge();

    if (!isBoard && clicked.isPrivate) {
      if (!isLate) await reply.update(notice());
      const painted = await this.paintTheRest(false);
      const isOutdated =
        this.board.message?.id !== boardId || (painted.isBehind && !painted.failed);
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
    const { place, rules, state, endedAt, board } = this.game;
    const { painted } = this;
    const { message } = this.board;
    const status = message && (await this.edit(message, this.screen));
    if (status === 'shown') painted.isBehind = undefined;
    if (status === 'gone' && endedAt === undefined) painted.isBehind = true;
    if (this.needsNewMessage()) await this.postAnew();

    for (const old of this.board.retiring ?? []) {
      await this.edit(
        old,
        movedNotice({ ...this.game, board: this.board }, this.ui, old.id === this.ignoredOn),
      );
    }

    const isAtDeadline =
      board.checkedFor !== undefined && board.checkedFor === deadlineOf(this.game);
    // A repaint is asked for when an older paint may have landed last.
    const isInDoubt = isRepaint && !isAtDeadline && !board.isOnlyWarning;
    if (status === 'unreachable' && isInDoubt && !painted.shown) painted.isBehind = true;
    painted.isUnreachable = (status === 'unreachable' && !painted.shown) || undefined;
    const wasLost = painted.gone.length > 0 || (board.isBehind && isAtDeadline);
    painted.isRestored = wasLost && !painted.isBehind && endedAt === undefined && mayRestore(board);
    // An interaction's permissions do not tell of a private thread, or of a server without the bot.
    if (!place.bot && !board.isAccessKnown && rules.clock.reminder?.(state)?.isSlow) {
      painted.hasAccess = await this.parts.messages.hasAccess(place.channelId);
    }
    return painted;
  }

  private needsNewMessage(): boolean {
    const { rules, state, endedAt, heard } = this.game;
    const { isBehind, failed, gone } = this.painted;
    if (!isBehind || failed || this.board.posting) return false;
    if (this.token) return true;
    // If a command made it, and no token is left to ask, Discord may have shown that as failed.
    if (!this.board.message && heard.length > 0) return false;
    if (gone.length === 0) return true;
    // A deleted board comes back to be played on, or to show how several people's game ended.
    return endedAt === undefined
      ? mayRestore(this.board)
      : rules.results.duel?.(state) !== undefined || rules.people.isForMany?.(state) === true;
  }

  /** As the bot where it may, and else as a follow-up of any token that still lives. */
  private async postAnew(): Promise<void> {
    const { messages, clock } = this.parts;
    const { id, place } = this.game;
    const { message, spareToken } = this.board;
    let delivery: Delivery = { status: 'unreachable' };
    let token: Token | undefined;
    if (place.bot !== 'absent') {
      delivery = await messages.post(place.channelId, this.screen, message?.id ?? id);
    }
    for (const candidate of [this.token ?? spareToken, message?.token]) {
      if (delivery.status === 'shown' || delivery.status === 'failed') break;
      if (!isAlive(candidate, clock.now())) continue;
      token = { ...candidate, isFollowUp: true };
      delivery = await messages.followUp(token.value, this.screen);
    }
    if (delivery.status === 'failed') {
      this.painted.failed = true;
      this.painted.settled = undefined;
    }
    if (delivery.status !== 'shown' || (delivery.isPrivate && isShared(this.game))) return;
    this.painted.isReposted = message !== undefined && token === undefined;
    // Every older message must now point to this one.
    this.painted.finished = [...this.painted.gone];
    this.markShown({ id: delivery.messageId, token });
  }

  private settle(posting: Token, delivery: Delivery): void {
    if (delivery.status === 'failed') {
      this.painted.failed = true;
      return;
    }
    this.painted.settled = posting;
    this.painted.wasUnanswered = delivery.status === 'unanswered';
    this.board = { ...this.board, posting: undefined };
    // A private board is right only where Discord itself made a public answer private.
    if (delivery.status === 'shown' && !(delivery.isPrivate && delivery.isFilledIn)) {
      this.painted.isFilledIn = delivery.isFilledIn;
      this.markShown({ id: delivery.messageId, token: posting });
    } else if (delivery.status === 'shown' || delivery.status === 'gone') {
      this.token = posting;
    }
  }

  private markShown(message: GameMessage): void {
    this.board = withMessage(this.board, message);
    const isNewest = this.board.message?.id === message.id;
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
    const { bot, channelId } = this.game.place;
    const byToken = await this.editByToken(message.token, screen, message.id);
    let { status } = byToken;
    if (status !== 'failed' && !isShownAt(byToken, message)) {
      // Skip a request that must fail: Discord bans an address that makes too many.
      const asBot =
        bot === 'absent'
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
    const { messages, clock } = this.parts;
    if (!isAlive(token, clock.now())) return { status: 'unreachable' };
    return messages.editByToken(token.value, screen, token.isFollowUp ? messageId : undefined);
  }
}

function isShownAt(delivery: Delivery, message: { id: string }): boolean {
  return delivery.status === 'shown' && delivery.messageId === message.id;
}
