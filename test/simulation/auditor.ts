import { isDeepStrictEqual } from 'node:util';
import { gameStore } from '../../src/app/documents.ts';
import { viewContextOf } from '../../src/discord/boards/view-context.ts';
import { renderNew } from '../../src/discord/render.ts';
import type { Tournament } from '../../src/features/tournaments/state.ts';
import { positionAfter } from '../../src/games/connect4/rules.ts';
import type { DiceState, Seat } from '../../src/games/dice/state.ts';
import type { Table, TableSeat } from '../../src/games/dice/table/state.ts';
import type { Challenge, Match } from '../../src/games/two-player/state.ts';
import { timeOfId } from '../../src/play/ids.ts';
import { FORGOTTEN } from '../../src/ui/person.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';
import {
  type Click,
  type Count,
  hasAppeared,
  isMatch,
  isTournament,
  ownButtonOf,
  type StoredGame,
} from './audited.ts';
import { BlitzAudit } from './blitz-audit.ts';
import { Books } from './books.ts';
import { isPrivate, type Message } from './fake-discord.ts';
import { isLeftForFree, MatchAudit } from './match-audit.ts';
import { PageAudit } from './page-audit.ts';
import { roundsOf, TableAudit } from './table-audit.ts';
import { TournamentAudit } from './tournament-audit.ts';
import type { World } from './world.ts';

const REMINDER = "it's your move";
const TABLE_ROUND_MS = 60_000;
const OPPOSITE = { red: 'black', black: 'red' } as const;

function gameIdOf(message: Message) {
  const ids = buttonsOf(message).map((button) => button.custom_id ?? '');
  return ids.find((id) => !id.startsWith('/') && !id.includes(':remote:'))?.split(':')[1];
}

/** Checks the promise at every commit and every paint, keeping its own count of what is right. */
export class Auditor {
  readonly games = new Map<string, StoredGame>();
  /** How much has happened, by name. */
  readonly seen: Record<string, number> = {};
  readonly books = new Books();
  readonly pages: PageAudit;
  /** What players have asked for, such as `GAME move 3 by USER in 4`. */
  private readonly wishes = new Set<string>();
  private readonly clicks = new Map<string, Click>();
  /** Those whose wish to be forgotten has been stored. */
  private readonly forgotten = new Set<string>();
  private readonly positions = new Set<string>();
  private readonly shownIn = new Map<string, string>();
  private readonly blitz: BlitzAudit;
  private readonly matches: MatchAudit;
  private readonly tables: TableAudit;
  private readonly tournaments: TournamentAudit;

  constructor(private readonly world: World) {
    this.blitz = new BlitzAudit(world);
    this.pages = new PageAudit(world, this.games, this.positions, this.blitz);
    this.matches = new MatchAudit(world, this.games, (what) => this.saw(what));
    this.tables = new TableAudit(world);
    this.tournaments = new TournamentAudit(world, this.games, this.books, (what) => this.saw(what));
    world.discord.onShow = (message) => this.checkPaint(message);
    world.store.onCommit = (bucket, change) => {
      this.checkGames([...change.documents].filter(([key]) => key.startsWith('game:')));
      for (const key of change.documents.keys()) {
        if (key.startsWith('job:forget:')) this.forgotten.add(key.slice('job:forget:'.length));
      }
      const { documents } = world.store.bucket(bucket);
      const wrong = this.books.settle(change.expect, change.documents.keys(), documents);
      world.expect(wrong.length === 0, `${wrong.join(' and ')} miscounted`);
    };
  }

  get liveGames() {
    return [...this.games.values()].filter(({ endedAt }) => endedAt === undefined);
  }

  noteClick(click: Click) {
    const { by, view, label } = click;
    const game = gameIdOf(view);
    this.clicks.set(click.id, click);
    this.wishes.add(`${game} move ${movesOf(view)?.length} by ${by} in ${label}`);
    if (label === 'Undo') this.wishes.add(`${game} undo ${movesOf(view)}`);
    if (label === 'Re-roll' || label === 'Keep all') {
      this.wishes.add(`${game} round ${/Round (\d+)/.exec(textOf(view))?.[1]} by ${by}`);
    }
  }

  /** A page's player asks for something, in the game and position that the page shows. */
  noteTap(by: string, gameId: string, moves: string, [verb, , column]: readonly string[]) {
    if (verb === 'drop') this.wishes.add(`${gameId} move ${moves.length} by ${by} in ${column}`);
    if (verb === 'undo') this.wishes.add(`${gameId} undo ${moves}`);
    if (verb === 'resign-yes') this.wishes.add(`${gameId} resign by ${by}`);
  }

  /** Once all is quiet: each game has a chat, and it shows what is stored. */
  checkBoards() {
    const { discord } = this.world;
    for (const { id, content, channelId } of discord.messages.values()) {
      // Deleting one takes a live token, or an open channel.
      const { isOpen, mayArchive } = discord.channelOf(channelId);
      if (!isOpen || mayArchive) continue;
      this.expect(!content.includes(REMINDER), `Reminder ${id} outlived its turn`);
    }
    for (const game of this.games.values()) {
      const stored = gameStore.open(`game:${game.id}`, game as never);
      const { rules, state } = stored;
      const board = discord.messages.get(game.chat.message?.id ?? '');
      // A process that died after moving the board down leaves a link, which an archived thread keeps.
      const movedTo =
        game.chat.isUnreachable && board && /moved down.*\/(\d+)>/.exec(textOf(board))?.[1];
      const shown = discord.messages.get(movedTo || '') ?? board;
      const hasNoRoute = !discord.channelOf(game.place.channelId).isOpen;
      const isNews = rules.results.duel?.(state) !== undefined || isTournament(game);
      if (!game.chat.message && !game.parent && !this.wasAnswered(game)) continue;
      if (!shown && (hasNoRoute || !isNews)) continue;
      // A deleted lobby comes back when it is in someone's way. One that a scheduled night displaced is not.
      if (!shown && isTournament(game) && game.state.phase === 'lobby' && !this.holdsChannel(game))
        continue;
      // With no route and no token, only a click on the board could repaint it.
      if (shown && hasNoRoute && game.chat.isBehind && !ownButtonOf(shown)) continue;
      // Discord allows no edit in an archived thread, so there an old result keeps a forgotten name.
      const isOutOfReach = game.chat.isUnreachable && game.endedAt !== undefined;
      const hasForgotten = JSON.stringify(state).includes('"id":"forgotten"');
      if (isOutOfReach && hasForgotten && discord.channelOf(game.place.channelId).mayArchive)
        continue;
      const ui = viewContextOf(stored, {
        ...translatorFor(),
        draw: (sprite) => sprite.fallback,
        hasPage: this.world.hasPage,
      });
      const screen = rules.chat.view(state, ui);
      // A message that has once been rich stays so.
      const layout = shown?.content === '' ? 'rich' : screen.layout;
      const { content, components } = renderNew({ ...screen, layout });
      const isTrue = isDeepStrictEqual(
        [shown?.content, shown?.components],
        [content ?? '', components],
      );
      this.expect(isTrue, `The board of ${game.id} does not show the truth`);
    }
  }

  /** Once all is quiet: nothing is left half done. */
  checkLooseEnds() {
    const isAtTable = ({ view, label }: Click) =>
      'seats' in (this.games.get(gameIdOf(view) ?? '')?.state ?? {}) && label !== 'Rematch';
    this.tables.checkAnswered([...this.clicks.values()].filter(isAtTable));
    for (const _ of this.forgotten) this.saw('people forgotten');
    for (const { documents } of this.world.store.buckets) {
      for (const [key, text] of documents) {
        this.expect(!key.startsWith('result:'), `${key} never reached its tournament`);
        for (const id of this.forgotten) {
          const isNamed =
            key.split(':').includes(id) ||
            text.includes(`"id":"${id}"`) ||
            text.includes(`"${id}":`);
          this.expect(!isNamed, `${key} still names ${id}, who was forgotten`);
        }
      }
    }
  }

  private holdsChannel({ id }: StoredGame) {
    return this.world.store.buckets.some(({ documents }) =>
      [...documents].some(([key, text]) => key.startsWith('claim:') && text.includes(id)),
    );
  }

  /** A game that a page began has no command to answer. */
  private wasAnswered({ id }: StoredGame) {
    const command = this.world.discord.interactions.get(id);
    return !command || command.originalId !== undefined;
  }

  /** A tournament comes after the games that share its commit, since it is checked against them. */
  private checkGames(written: [string, string | undefined][]) {
    const [changes, removed] = [[], []] as [{ game: StoredGame; before?: StoredGame }[], string[]];
    for (const [key, text] of written) {
      const id = key.slice('game:'.length);
      if (!text) {
        removed.push(id);
        continue;
      }
      const game: StoredGame = { ...JSON.parse(text), id };
      changes.push({ game, before: this.games.get(id) });
      this.games.set(id, game);
    }
    for (const id of removed) this.checkRemoval(id);
    changes.sort((a, b) => Number(isTournament(a.game)) - Number(isTournament(b.game)));
    for (const { game, before } of changes) this.checkChange(game, before);
    this.matches.checkCommit(changes);
  }

  private checkRemoval(id: string) {
    const game = this.games.get(id);
    this.expect(
      !game || game.endedAt !== undefined || ![...this.shownIn.values()].includes(id),
      `${id} was lost`,
    );
    if (game?.parent && game.endedAt === undefined)
      this.tournaments.checkDropped(game as StoredGame<Match>);
    this.games.delete(id);
  }

  private checkChange(game: StoredGame, before: StoredGame | undefined) {
    const { id, place, chat, requestIds, parent } = game;
    // Two open challenges that were paired get their board either way.
    const isPaired = isMatch(game) && !game.state.level;
    const isGhost =
      !isPaired && chat.message && requestIds.length === 1 && !parent && !this.wasAnswered(game);
    this.expect(!isGhost, `${id} was posted though its command failed`);
    const isNewBoard = !before || (isMatch(game) && !isMatch(before));
    if (isNewBoard) this.positions.add(`${id} ${isMatch(game) ? game.state.moves : ''}`);
    if (!before) {
      if (requestIds.length > 0 && !this.world.discord.interactions.has(id))
        this.saw('page rematches');
      if (!parent) return;
      this.tournaments.checkNewGame(game as StoredGame<Match>);
      return this.saw('tournament games');
    }
    const requestId = requestIds.find((each) => !before.requestIds.includes(each));
    const click = this.clicks.get(requestId ?? '');
    // Until the commit that forgets someone is checked, they keep their name.
    const state = this.withLeaversNamed(game.state, before.state);
    if ('seats' in state && click) {
      this.tables.checkClick(before.state as Table, state as Table, click);
      this.saw('table clicks');
    }
    if (isDeepStrictEqual(before.state, state)) return;
    this.expect(before.endedAt === undefined, `Finished game ${id} changed`);
    const count: Count = (userId, tally, counts) => {
      // A game that may never have been shown counts for nobody.
      if (!hasAppeared(game) || !/^\d+$/.test(userId)) return;
      const channelId = place.parentId ?? place.channelId;
      this.books.add({ guildId: place.guildId, channelId, userId, tally, counts });
    };
    if (isTournament(game)) {
      const isWon = this.tournaments.checkChange(id, state as Tournament, count);
      if (isWon) this.saw(`${game.state.format} titles`);
    } else if ('seats' in state) {
      this.checkTable(id, before.state as Table, state as Table, click, count);
    } else if (game.kind === 'dice') {
      this.checkDice(id, before.state as DiceState, state as DiceState, count);
    } else if ((before.state as Challenge | Match).phase === 'match') {
      const match = { ...game, state: state as Match };
      this.checkMoves(match, before.state as Match, requestId);
      this.checkEnding(match, before.state as Match, count);
    }
  }

  /** Puts back those whom this commit forgets, so that what it does first can be checked. */
  private withLeaversNamed<T>(after: T, before: unknown): T {
    if (this.books.leavers.size === 0 || typeof after !== 'object' || !after) return after;
    const earlier = before as Record<string, unknown> | undefined;
    if (isDeepStrictEqual(after, FORGOTTEN))
      return this.books.leavers.has(earlier?.id as string) ? (earlier as T) : after;
    if (Array.isArray(after))
      return after.map((value, at) => this.withLeaversNamed(value, earlier?.[at])) as T;
    const entries = Object.entries(after).map(([key, value]) => [
      key,
      // A ruling's reason may name them, so it goes too.
      key === 'reason' && value === ''
        ? earlier?.[key]
        : this.withLeaversNamed(value, earlier?.[key]),
    ]);
    return Object.fromEntries(entries);
  }

  private checkMoves(
    { id, state }: StoredGame<Match>,
    before: Match,
    requestId: string | undefined,
  ) {
    const { moves, red, black, forfeit } = state;
    const isFromPage = requestId !== undefined && !this.world.discord.interactions.has(requestId);
    if (isFromPage && forfeit?.how === 'resigned') {
      const wish = `${id} resign by ${state[forfeit.by].id}`;
      this.expect(this.wishes.has(wish), `A game was resigned that nobody asked for: ${wish}`);
      this.saw('page resignations');
    }
    this.pages.checkChange(id, before, state);
    const isUndo =
      moves.length < before.moves.length && this.wishes.has(`${id} undo ${before.moves}`);
    this.expect(isUndo || moves.startsWith(before.moves), `A stored move of ${id} was lost`);
    this.expect(moves.length <= before.moves.length + 1, `A move of ${id} was made twice`);
    this.positions.add(`${id} ${moves}`);
    const index = before.moves.length;
    if (moves.length <= index) return;
    const wish = `${id} move ${index} by ${(index % 2 === 0 ? red : black).id} in ${moves[index]}`;
    this.expect(
      wish.includes('computer') || this.wishes.has(wish),
      `A move was made that nobody asked for: ${wish}`,
    );
    this.saw('moves');
    if (isFromPage) this.saw('page moves');
    if (!before.isBlitz || !requestId) return;
    this.blitz.checkMove(id, before, state, timeOfId(requestId));
    this.saw(isFromPage ? 'page blitz moves' : 'blitz moves');
  }

  private checkEnding(game: StoredGame<Match>, before: Match, count: Count) {
    const { place, state } = game;
    const { moves, forfeit, red, black, level } = state;
    const made = moves.length - (state.given ?? 0);
    const isUnshown = forfeit?.how !== 'resigned' && forfeit?.isVoid;
    if (forfeit?.how === 'timeout') this.checkTimeout(game, before);
    const winner = forfeit ? OPPOSITE[forfeit.by] : positionAfter(moves).outcome;
    if (!winner) return;
    if (game.parent) {
      this.tournaments.noteResult(game, isUnshown ? 'void' : winner);
      if (forfeit?.how === 'timeout' && made < 2)
        this.saw(isUnshown ? 'unshown games' : 'no-shows');
    }
    if (isUnshown || isLeftForFree(state)) return;
    this.saw('results');
    if (winner === 'tie') this.saw('draws');
    if (!level && hasAppeared(game)) {
      const winnerId = winner === 'tie' ? undefined : state[winner].id;
      const isShort = !!forfeit && made < 10;
      this.books.addDuel({
        guildId: place.guildId,
        ids: [red.id, black.id],
        winnerId,
        isShort,
        isUnchecked: forfeit?.isUnchecked,
      });
    }
    for (const colour of ['red', 'black'] as const) {
      const { id: player } = state[colour];
      const outcome = winner === 'tie' ? 'ties' : winner === colour ? 'wins' : 'losses';
      if (!level) count(player, 'connect4', { [outcome]: 1 });
      else if (state.isAssisted) count(player, 'computer', { assisted: 1 });
      else
        count(player, 'computer', {
          [outcome]: 1,
          [`${level} ${outcome}`]: 1,
          [`${level} wins as ${colour}`]: Number(outcome === 'wins'),
        });
    }
  }

  private checkTimeout({ id, place, state, chat }: StoredGame<Match>, before: Match) {
    const { messages, deletedAt } = this.world.discord;
    const { by = 'red', isVoid } = state.forfeit ?? {};
    const deadline = before.since + (before.banks?.[by] ?? before.turnSeconds * 1000);
    const { isOpen } = this.world.discord.channelOf(place.channelId);
    this.checkForfeit(id, deadline);
    if (isVoid)
      return this.expect(!isOpen || !chat.message, `${id} was abandoned though it could be shown`);
    const shown = messages.get(chat.message?.id ?? '');
    const wasOnPage = this.pages.hasShownTurn(id, before);
    const wasThere = shown ?? (deletedAt.get(chat.message?.id ?? '') ?? 0) >= deadline;
    this.expect(
      wasOnPage || !!wasThere || !!state.forfeit?.isUnchecked,
      `${id} was rated on a board that could not be seen`,
    );
    const couldBeSeen = shown
      ? movesOf(shown) === state.moves
      : !isOpen || chat.restores === 2 || (deletedAt.get(chat.message?.id ?? '') ?? 0) >= deadline;
    this.expect(wasOnPage || couldBeSeen, `${id} was forfeited on a board that could not be seen`);
    this.expect(
      !state.level || (!!state.isBlitz && state[by].id !== 'computer'),
      `${id} against the computer was lost on time`,
    );
    if (!before.isBlitz) return;
    this.blitz.checkTimeout(id, before);
    this.saw('blitz timeouts');
  }

  private checkDice(id: string, before: DiceState, after: DiceState, count: Count) {
    if (!this.countRound(id, before, after, count)) return;
    if (after.ended) return this.checkForfeit(id, before.actedAt + before.idleSeconds * 1000);
    const wish = `${id} round ${roundsOf(after)} by ${after.player.id}`;
    this.expect(this.wishes.has(wish), `A move was made that nobody asked for: ${wish}`);
  }

  private checkTable(
    id: string,
    before: Table,
    after: Table,
    click: Click | undefined,
    count: Count,
  ) {
    if (before.phase !== 'playing') return;
    for (const [at, seat] of after.seats.entries()) {
      const was = before.seats[at] as Seat;
      const isOwn = click?.by === seat.player.id;
      const isNewRound = after.round > before.round;
      this.expect(
        isOwn ||
          isNewRound ||
          after.phase === 'finished' ||
          isDeepStrictEqual(was.picks, seat.picks),
        `Dice at ${id} were picked that nobody asked for`,
      );
      if (!this.countRound(id, was, seat, count) || isOwn || seat.hasLeft) continue;
      if ((was as TableSeat).isAway) continue;
      this.checkForfeit(id, before.since + TABLE_ROUND_MS);
    }
  }

  /** Returns whether a round was scored. */
  private countRound(id: string, before: Seat, after: Seat, count: Count) {
    const scored = roundsOf(after) - roundsOf(before);
    this.expect(scored === 0 || scored === 1, `A stored round of ${id} was lost`);
    if (scored === 0) return false;
    this.saw('rounds');
    const givenAway = (after.givenAway ?? 0) - (before.givenAway ?? 0);
    count(after.player.id, 'dice', { [after.lastHand ?? '']: 1, judged: 1, givenAway });
    return true;
  }

  private checkForfeit(id: string, deadline: number) {
    this.saw('forfeits');
    const wasDown = this.world.outages.some(({ from, to }) => from < deadline && deadline < to);
    this.expect(!wasDown, `${id} was forfeited during an outage`);
    const now = this.world.time.now();
    const isDeaf = this.world.silences.some(({ from, to }) => from < deadline && now < to);
    this.expect(!isDeaf, `${id} was forfeited while the gateway was silent`);
    this.expect(now >= deadline, `${id} was forfeited early`);
  }

  private checkPaint(message: Message) {
    if (isPrivate(message)) return;
    if (message.content.includes(REMINDER)) this.saw('reminders');
    const id = gameIdOf(message);
    if (!id) return;
    this.expect(!('isPrivate' in (this.games.get(id)?.state ?? {})), `${id} was shown to everyone`);
    this.expect((this.shownIn.get(message.id) ?? id) === id, `${id} took another game's message`);
    this.shownIn.set(message.id, id);
    const state = this.games.get(id)?.state as DiceState | Table | undefined;
    const moves = movesOf(message);
    const round = /Round (\d+)/.exec(textOf(message))?.[1];
    if (moves !== undefined) this.blitz.noteShown(id, moves);
    const isStored =
      state &&
      (!moves || this.positions.has(`${id} ${moves}`)) &&
      (round === undefined ||
        'entrants' in state ||
        Number(round) <= ('seats' in state ? state.round : roundsOf(state) + 1));
    this.expect(!!isStored, `${id} showed a move that is not stored`);
  }

  private saw(what: string) {
    this.seen[what] = (this.seen[what] ?? 0) + 1;
  }

  private expect(holds: boolean, otherwise: string) {
    this.world.expect(holds, otherwise);
  }
}
