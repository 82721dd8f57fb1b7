import { isDeepStrictEqual } from 'node:util';
import { positionAfter } from '../../src/games/connect4/rules.ts';
import type { Challenge, Match } from '../../src/games/two-player/state.ts';
import { isMatch, type StoredGame } from './audited.ts';
import type { World } from './world.ts';

/** One game that a commit wrote. */
export interface Written {
  game: StoredGame;
  before?: StoredGame;
}

/** By player id, in half points. */
type Score = Record<string, number>;

const openingOf = ({ moves, given }: Match) => moves.slice(0, given ?? 0);

export function isLeftForFree({ forfeit, moves, given = 0, owedBy }: Match) {
  return !!forfeit && moves.length - given < 2 && forfeit.by !== owedBy;
}

function challengeIn(game: StoredGame | undefined) {
  return game?.kind === 'connect4' && !isMatch(game) ? (game.state as Challenge) : undefined;
}

/** Checks matches of several games, and the pairing of open challenges, keeping its own score. */
export class MatchAudit {
  private readonly scoreBefore = new Map<string, Score>();

  constructor(
    private readonly world: World,
    private readonly games: ReadonlyMap<string, StoredGame>,
    private readonly saw: (what: string) => void,
  ) {}

  checkCommit(written: Written[]) {
    const owed: (string | undefined)[] = [];
    for (const { game, before } of written) {
      const hasEnded = game.endedAt !== undefined && before?.endedAt === undefined;
      if (hasEnded && isMatch(game) && game.state.games && this.goesOn(game))
        owed.push(game.rematchId);
    }
    const begun = written.flatMap(({ game, before }) =>
      !before && !game.parent && isMatch(game) && (game.state.leg?.number ?? 1) > 1 ? game.id : [],
    );
    this.world.expect(owed.length <= begun.length, 'A match is stuck between two games');
    this.world.expect(isDeepStrictEqual(owed, begun), `${begun.join()} followed no game`);
    this.checkPairing(written);
  }

  /** Whether the match of a game that has just ended needs another. If so, it checks that one. */
  private goesOn({ id, state, rematchId = '' }: StoredGame<Match>) {
    const { red, black, moves, given = 0, forfeit, games = 0, leg } = state;
    if (forfeit && (forfeit.isVoid || isLeftForFree(state))) {
      this.saw('matches stopped');
      return false;
    }
    const winner = forfeit
      ? { red: 'black', black: 'red' }[forfeit.by]
      : positionAfter(moves).outcome;
    const earned = (colour: string) =>
      state.isAssisted ? 0 : winner === 'tie' ? 1 : 2 * Number(winner === colour);
    const before = this.scoreBefore.get(id) ?? {};
    const [forRed, forBlack] = [
      (before[red.id] ?? 0) + earned('red'),
      (before[black.id] ?? 0) + earned('black'),
    ];
    const number = leg?.number ?? 0;
    if (number === games || Math.abs(forRed - forBlack) > 2 * (games - number)) {
      this.saw('matches decided');
      return false;
    }
    this.scoreBefore.set(rematchId, { [red.id]: forRed, [black.id]: forBlack });
    const next = this.games.get(rematchId)?.state as Match | undefined;
    if (!next) return true;
    const { red: wins = 0, black: losses = 0, tie = 0 } = next.series ?? {};
    this.world.expect(
      isDeepStrictEqual(
        [next.red.id, next.black.id, next.leg, 2 * wins + tie, 2 * losses + tie],
        [black.id, red.id, { number: number + 1, of: games }, forBlack, forRed],
      ),
      `The game after ${id} has the wrong colours, number or score`,
    );
    const isOwed = !state.level && forfeit?.how !== 'timeout' && forRed !== forBlack;
    this.world.expect(
      next.owedBy === (isOwed ? (forRed > forBlack ? 'black' : 'red') : undefined),
      `The game after ${id} is owed by the wrong player`,
    );
    const isSameOpening = openingOf(next) === openingOf(state);
    this.world.expect(
      isSameOpening === (number % 2 === 1 || given === 0),
      `The game after ${id} has the wrong opening`,
    );
    this.saw('next games');
    return true;
  }

  private checkPairing(written: Written[]) {
    for (const { game, before } of written) {
      const challenge = challengeIn(game);
      if (!challenge || isDeepStrictEqual(challenge, before?.state)) continue;
      if (challenge.closed === 'paired' && !challengeIn(before)?.closed) {
        const seats = written.filter(
          ({ game: other }) =>
            isMatch(other) &&
            other.place.channelId === game.place.channelId &&
            [other.state.red.id, other.state.black.id].includes(challenge.host.id),
        );
        this.world.expect(seats.length === 1, `${game.id} was paired into ${seats.length} games`);
        this.saw('paired challenges');
      }
      const wasRenewed = challenge.renewals !== challengeIn(before)?.renewals;
      if (wasRenewed) this.saw('renewed challenges');
      if (!before || wasRenewed) this.checkAlone(game, challenge);
    }
  }

  /** The crowd's open challenges name no colour, so any two with the same terms agree. */
  private checkAlone({ id, place }: StoredGame, own: Challenge) {
    const isOpen = ({ guest, closed, since, idleSeconds }: Challenge) =>
      !guest && !closed && since + idleSeconds * 1000 > this.world.time.now();
    const termsOf = ({ turnSeconds, games }: Challenge) => [turnSeconds, games].join();
    if (!isOpen(own)) return;
    for (const game of this.games.values()) {
      const other = game.place.channelId === place.channelId && challengeIn(game);
      const isLike =
        other && isOpen(other) && other.host.id !== own.host.id && termsOf(other) === termsOf(own);
      this.world.expect(!isLike, `${id} and ${game.id} stand side by side`);
    }
  }
}
