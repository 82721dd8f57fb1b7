import type { Screen } from '../games/screen.ts';
import {
  type Board,
  type BoardMessage,
  type Painted,
  TOKEN_LIFE_MS,
  type Token,
  withMessage,
} from './board.ts';
import { canvasFor, type DrawSprite } from './canvas.ts';
import type { Clock } from './clock.ts';
import type { Answer } from './decision.ts';
import type { Delivery, Interaction, Messages } from './interaction.ts';
import { movedNotice } from './notices.ts';
import { linkTo } from './place.ts';
import type { Table } from './table.ts';

/** Until then, an interaction that Discord knows no answer to may still get one. */
const ANSWER_WINDOW_MS = 4000;

export interface Studio {
  readonly messages: Messages;
  readonly draw: DrawSprite;
  readonly clock: Clock;
}

/** One go at making Discord show a table, by the cheapest route that works. */
export class Painter {
  private readonly painted: Painted = { finished: [], failed: false };
  private readonly screen: Screen;
  private board: Board;

  constructor(
    private readonly studio: Studio,
    private readonly table: Table,
  ) {
    this.screen = table.game.view(table.state, canvasFor(table, studio.draw));
    this.board = table.board;
  }

  /** In the usual case this is one request: the answer carries the whole board. */
  async answer(
    { reply, token, arrivedAt, clicked }: Interaction,
    answer: Answer,
  ): Promise<Painted> {
    const fresh = { value: token, at: arrivedAt };
    if (answer.via === 'elsewhere') {
      const delivery = await reply.update(answer.screen);
      if (delivery.status === 'shown') this.painted.finished.push(delivery.messageId);
    } else if (answer.via === 'post') {
      // A game that only moves down has notified its players already.
      const isSilent = this.board.message !== undefined;
      this.settle(fresh, await reply.post({ ...this.screen, isSilent }));
    } else {
      const delivery = await reply.update(this.screen);
      if (delivery.status === 'failed') this.painted.failed = true;
      if (clicked && isShownAt(delivery, clicked)) this.markShown({ id: clicked.id, token: fresh });
    }
    return this.finish();
  }

  async repaint(): Promise<Painted> {
    const { posting } = this.board;
    if (posting && this.ageOf(posting) >= ANSWER_WINDOW_MS) {
      const delivery = await this.editByToken(posting, this.screen);
      this.settle(
        posting,
        delivery.status === 'shown' ? { ...delivery, isFilledIn: true } : delivery,
      );
    }
    return this.finish();
  }

  private async finish(): Promise<Painted> {
    const { id, place, game } = this.table;
    const { message, posting, fragileUntil } = this.board;
    if (message) await this.edit(message, this.screen);
    const hasVanished = this.painted.isBehind && fragileUntil !== undefined;
    if ((!message || hasVanished) && !posting && place.bot !== 'absent') {
      const delivery = await this.studio.messages.post(
        place.channelId,
        this.screen,
        message?.id ?? id,
      );
      if (delivery.status === 'failed') this.painted.failed = true;
      if (delivery.status === 'shown') this.markShown({ id: delivery.messageId });
    }
    const pointer = movedNotice(game.title, linkTo(place, this.board.message?.id));
    for (const old of this.board.retiring ?? []) await this.edit(old, pointer);
    return this.painted;
  }

  private settle(posting: Token, delivery: Delivery): void {
    if (delivery.status === 'failed') {
      this.painted.failed = true;
      return;
    }
    this.painted.settled = posting;
    this.board = { ...this.board, posting: undefined };
    if (delivery.status !== 'shown') return;
    // A private message serves as the board only where Discord allows no other.
    if (delivery.isPrivate && this.table.place.bot !== 'absent') return;
    this.painted.isFilledIn = delivery.isFilledIn;
    this.markShown({ id: delivery.messageId, token: posting });
  }

  private markShown(message: BoardMessage): void {
    this.painted.shown = message;
    this.painted.isBehind = undefined;
    this.board = withMessage(this.board, message);
    if (this.board.message?.id === message.id) this.painted.finished.push(message.id);
  }

  /** A token works where the bot cannot see the channel, so it goes first. */
  private async edit(message: BoardMessage, screen: Screen): Promise<void> {
    if (this.painted.finished.includes(message.id)) return;
    let delivery = await this.editByToken(message.token, screen);
    if (delivery.status !== 'failed' && !isShownAt(delivery, message)) {
      const { bot, channelId } = this.table.place;
      // Discord counts refusals against the host's address, so a certain one is not asked for.
      delivery =
        bot === 'absent'
          ? { status: 'unreachable' }
          : await this.studio.messages.edit(channelId, message.id, screen);
    }
    if (delivery.status === 'failed') this.painted.failed = true;
    else this.painted.finished.push(message.id);
    if (delivery.status === 'unreachable' && screen === this.screen) this.painted.isBehind = true;
  }

  private async editByToken(token: Token | undefined, screen: Screen): Promise<Delivery> {
    if (!token || this.ageOf(token) >= TOKEN_LIFE_MS) return { status: 'unreachable' };
    return this.studio.messages.editByToken(token.value, screen);
  }

  private ageOf(token: Token): number {
    return this.studio.clock.now() - token.at;
  }
}

function isShownAt(delivery: Delivery, message: { id: string }): boolean {
  return delivery.status === 'shown' && delivery.messageId === message.id;
}
