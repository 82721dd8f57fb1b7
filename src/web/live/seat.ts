import type { ChatGame } from '../../discord/boards/chat-game.ts';
import type { Match } from '../../games/connect4/state.ts';
import type { Challenge } from '../../games/two-player/state.ts';
import { newId } from '../../play/ids.ts';
import { childId } from '../../play/reports.ts';
import type { Origin, Outcome } from '../../play/request.ts';
import { everyoneIn, gameIdOf } from '../../play/stored-game.ts';
import { REMATCH } from '../../ui/button-id.ts';
import type { Person } from '../../ui/person.ts';
import { type Text, text } from '../../ui/text.ts';
import type { Hold, Leases } from './leases.ts';
import type { LiveParts } from './parts.ts';
import { isWatchedByMover } from './presence.ts';
import type { FromBot } from './protocol.ts';
import { matchIn, type Rooms, type Send, tournamentIn, waitFor } from './rooms.ts';

/** While both players are on the page, chat is edited no oftener than this, to keep within Discord's limits. */
const CHAT_LAG_MS = 4000;
/** After an outage, a page takes this long at most to be back. */
const RECONNECT_MS = 2000;
/** An offer of a rematch is a game of its own, and these answer it. */
const ANSWERS = ['accept', 'decline', 'cancel'];

type Part = 'game' | 'offer' | 'tournament' | 'standings' | 'lease' | 'expiry' | 'next';

export interface SeatParts extends LiveParts {
  readonly rooms: Rooms;
  readonly leases: Leases;
  /** When this process began to serve the page. */
  readonly startedAt: number;
}

/** One player's page. It follows them into a rematch, or their next game of a match or tournament. */
export class Seat {
  private game: ChatGame | undefined;
  private offer: ChatGame | undefined;
  private lease: Hold | undefined;
  private isHidden = false;
  private timesMoved = 0;
  private readonly scope: string;
  private readonly userId: string;
  /** The ways to stop whatever is watched or held, by its part. */
  private readonly held = new Map<Part, () => void>();

  constructor(
    private readonly parts: SeatParts,
    private readonly pass: { scope: string; userId: string; expiresAt: number },
    private readonly send: Send,
  ) {
    this.scope = pass.scope;
    this.userId = pass.userId;
  }

  sitAt(gameId: string): void {
    this.leave();
    this.game = undefined;
    this.offer = undefined;
    const { time } = this.parts;
    const expire = (): void => this.say({ type: 'closed', because: 'expired' });
    this.hold('expiry', time.after(this.pass.expiresAt - time.now(), expire));
    this.hold(
      'game',
      this.parts.play.watch(this.scope, gameId, (game) => this.onGame(game)),
    );
  }

  leave(): void {
    for (const part of this.held.keys()) this.hold(part, undefined);
  }

  /** A tab in the background shows no turn, so chat must keep up for its player. */
  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    if (this.held.has('game')) this.keepLease();
  }

  /** Returns why it was refused, if it was. */
  async act(words: readonly string[], timesMoved = this.timesMoved): Promise<Text | undefined> {
    const { play, time, roll } = this.parts;
    const game = ANSWERS.includes(words[0] ?? '') ? this.offer : this.game;
    const actor = game && this.personIn(game);
    if (!game || !actor || tournamentIn(game) || timesMoved !== this.timesMoved)
      return text('page.tooLate');
    const { id: gameId, place, language, rules } = game;
    const request = { actor, gameId, requestId: newId(time.now(), roll), actedAt: time.now() };
    let outcome: Outcome<ChatGame>;
    if (words[0] === REMATCH) {
      if (game.parent) return text('page.tooLate');
      outcome = await play.rematch(
        { ...request, place, language, words: words.slice(1) },
        {
          ...this.origin(true),
          // Where the bot cannot post, the old board's token can.
          note: (made) => ({
            ...made,
            chat: { ...made.chat, spareToken: game.chat.message?.token },
          }),
        },
      );
    } else {
      const action = rules.chat.parseAction(words);
      if (action === undefined) return text('trouble.unknownButton');
      outcome = await play.submit(
        { ...request, scope: this.scope, action },
        this.origin(game === this.offer),
      );
    }
    // Only words take back a chip that the page has already let fall.
    if (outcome.type !== 'refused')
      return words[0] === 'drop' && outcome.type !== 'changed' ? text('page.tooLate') : undefined;
    // Two who ask for a rematch at once are each shown the other's offer.
    const isOffered =
      outcome.text.key === 'game.rematchExists' && outcome.inTheWay?.endedAt === undefined;
    return isOffered ? undefined : outcome.text;
  }

  /** `isNews`: chat must show it at once, whoever has the page open. */
  private origin(isNews: boolean): Origin<ChatGame> {
    const { time, uptime, log, startedAt } = this.parts;
    let isLater = false;
    return {
      // Its own line, since a paint holds up the game's line in chat.
      lane: 'page',
      isKeptFresh: true,
      upSince: Math.min(time.now(), Math.max(startedAt, uptime.lastOutageAt) + RECONNECT_MS),
      showAt: (game, now) => {
        isLater =
          !isNews &&
          game.rules.clock.deadline(game.state) !== undefined &&
          isWatchedByMover(game, now);
        return isLater
          ? Math.min(game.chat.repaintAt ?? Infinity, time.now() + CHAT_LAG_MS)
          : undefined;
      },
      answer: async (outcome) => {
        const isSaved = outcome.type === 'changed' || outcome.type === 'unchanged';
        if (isSaved && !isLater)
          this.parts.paint(outcome.game).catch((error: unknown) => log.error(error));
      },
    };
  }

  private onGame(game: ChatGame | undefined): void {
    // Someone who is not in it has been forgotten, or has left the lobby.
    if (!game || !this.personIn(game)) {
      this.say({ type: 'closed', because: game ? 'expired' : 'gone' });
      return;
    }
    const [isFirst, match] = [!this.game, matchIn(game)];
    this.game = game;
    if (match) {
      this.onMatch(game, match);
      return;
    }
    if (isFirst) this.hold('standings', this.parts.rooms.join(this.scope, game.id, this.send));
    this.followTournament(game);
  }

  private keepLease(): void {
    const { game, userId } = this;
    const match = matchIn(game);
    if (!game || !match || game.endedAt !== undefined || this.isHidden) {
      this.hold('lease', undefined);
    } else if (this.held.has('lease')) {
      this.lease?.noteSent(game);
    } else {
      const isSlow = match.isDaily === true || (!!match.level && !match.isBlitz);
      this.lease = this.parts.leases.take(game, userId, isSlow);
      this.hold('lease', this.lease.release);
    }
  }

  private onMatch(game: ChatGame, match: Match): void {
    const { rooms, time } = this.parts;
    this.say(rooms.messageAbout(this.scope, game, match, this.userId)(time.now()));
    this.keepLease();
    if (game.endedAt === undefined) return;
    const parentId = gameIdOf(game.parent ?? '');
    if (parentId && !this.held.has('tournament'))
      this.hold(
        'tournament',
        this.parts.play.watch(
          this.scope,
          parentId,
          (parent) => parent && this.followTournament(parent),
        ),
      );
    if (game.rematchId && !this.held.has('offer')) this.followOffer(game.rematchId);
  }

  private followTournament(parent: ChatGame): void {
    const { entrants = [], pairings = [] } = tournamentIn(parent) ?? {};
    const seed = entrants.findIndex(({ person }) => person.id === this.userId);
    const pairing = pairings.find(({ red, black }) => red === seed || black === seed);
    const gameId = pairing && childId(parent.id, pairing.number);
    if (gameId && gameId !== this.game?.id) this.moveTo(gameId);
  }

  /** Past any offers that came to nothing, and any rematches that are over. */
  private followOffer(gameId: string): void {
    const stop = this.parts.play.watch(this.scope, gameId, (offer) => {
      const state = offer?.state as Challenge | Match | undefined;
      const isLive = offer !== undefined && offer.endedAt === undefined;
      if (isLive && state?.phase === 'match') {
        const wait = waitFor(state, this.parts.time.now());
        if (wait <= 0) return this.moveTo(gameId);
        return this.hold(
          'next',
          this.parts.time.after(wait, () => this.moveTo(gameId)),
        );
      }
      this.offer = isLive ? offer : undefined;
      const host = isLive && state?.phase === 'challenge' ? state.host : undefined;
      this.say({ type: 'offer', from: host && (host.id === this.userId ? 'you' : 'them') });
      if (offer?.rematchId) this.followOffer(offer.rematchId);
    });
    this.hold('offer', stop);
  }

  private moveTo(gameId: string): void {
    this.timesMoved++;
    this.say({ type: 'moved', pass: this.parts.passes.write({ ...this.pass, gameId }) });
    this.sitAt(gameId);
  }

  private personIn(game: ChatGame): Person | undefined {
    return everyoneIn(game).find(({ id }) => id === this.userId);
  }

  private hold(part: Part, stop: (() => void) | undefined): void {
    this.held.get(part)?.();
    if (stop) this.held.set(part, stop);
    else this.held.delete(part);
  }

  private say(message: FromBot): void {
    this.send(JSON.stringify(message));
    if (message.type === 'closed') this.leave();
  }
}
