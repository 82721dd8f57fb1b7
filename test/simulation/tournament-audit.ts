import { knockout } from '../../src/features/tournaments/formats/knockout.ts';
import type { Ruling, Tournament } from '../../src/features/tournaments/state.ts';
import type { Match } from '../../src/games/two-player/state.ts';
import { type Count, hasAppeared, type StoredGame } from './audited.ts';
import type { Books } from './books.ts';
import type { World } from './world.ts';

/** `void`: no board could be shown, or it was called off. */
type Winner = 'red' | 'black' | 'tie' | 'void';

interface Played {
  id: string;
  /** Red and black, by their place among the entrants, which forgetting leaves as it is. */
  seeds: number[];
  leg: number;
  opening: string;
  isInThread: boolean;
  result?: { winner: Winner; isPlayed: boolean; isNoShow: boolean; isInBooks: boolean };
  ruling?: Ruling;
  /** The tournament has taken its result. */
  isCounted?: boolean;
}

const tournamentIdOf = ({ parent = '' }: StoredGame) => parent.slice('game:'.length);

/** Keeps its own list of each tournament's games, and holds the tournament's document to it. */
export class TournamentAudit {
  private readonly played = new Map<string, Map<string, Played>>();
  private readonly takenBack = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly games: ReadonlyMap<string, StoredGame>,
    private readonly books: Books,
    private readonly saw: (what: string) => void,
  ) {}

  checkNewGame(game: StoredGame<Match>) {
    const id = tournamentIdOf(game);
    const tournament = this.stateOf(id);
    const { format, entrants, pairings, games = 1, isBalanced, startsAt } = tournament;
    const seeds = [game.state.red, game.state.black].map((player) =>
      entrants.findIndex(({ person }) => person.id === player.id),
    );
    const expect = (holds: boolean, what: string) =>
      this.world.expect(holds, `Game ${game.id} of tournament ${id} ${what}`);
    const all = this.listOf(id);
    const theirs = all.filter((other) => other.seeds.some((seed) => seeds.includes(seed)));
    const mayPlay = (seed: number) =>
      seed >= 0 && !entrants[seed]?.left && !entrants[seed]?.isPaused;
    expect(!this.gamesOf(id).has(game.id), 'was made twice');
    expect(
      theirs.every(({ result }) => result),
      'seats someone who is in another of its games',
    );
    expect(seeds[0] !== seeds[1] && seeds.every(mayPlay), 'seats someone who is out or has paused');
    const opening = game.state.moves;
    expect(opening.length === (isBalanced ? 3 : 0), 'has the wrong opening');

    const { leg = 0 } = pairings.find(({ number }) => number === all.length + 1) ?? {};
    const legs = format === 'arena' ? [] : legsOf(tournament, seeds, all);
    expect(!legs.some((other) => other.leg === leg), 'repeats one that counts');
    const twin = games === 2 && legs.find((other) => other.leg === (leg ^ 1));
    if (twin) {
      expect(twin.opening === opening && twin.seeds[0] === seeds[1], 'does not mirror its twin');
      this.saw('pairs');
    }
    if (format === 'league') {
      expect(leg < games, 'is one too many');
      this.saw('league games');
    }
    if (format === 'knockout') {
      const beaten = knockout.standings(tournament).filter(({ isBeaten }) => isBeaten);
      const isOut = beaten.some(({ seed }) => seeds.includes(seed));
      expect(!isOut && goesThrough(games, seeds, legs) === undefined, 'seats someone knocked out');
      // Only a start before the call takes everyone.
      const checkedIn = entrants.filter(({ isCheckedIn }) => isCheckedIn).length;
      expect([0, entrants.length].includes(checkedIn), 'is among people who did not check in');
      if (startsAt && checkedIn > 0) this.saw('games after a check-in');
    }
    const isInThread = game.place.parentId !== undefined;
    this.gamesOf(id).set(game.id, { id: game.id, seeds, leg, opening, isInThread });
  }

  noteResult(game: StoredGame<Match>, winner: Winner) {
    const played = this.gamesOf(tournamentIdOf(game)).get(game.id) as Played;
    const { moves, forfeit } = game.state;
    const isPlayed = moves.length - played.opening.length > 1;
    played.result = {
      winner,
      isPlayed,
      isNoShow: winner !== 'void' && !isPlayed && forfeit?.how === 'timeout',
      isInBooks: winner !== 'void' && isPlayed && hasAppeared(game),
    };
  }

  /** A game that was never posted is dropped by a removal, a ruling or the tournament's end. */
  checkDropped(game: StoredGame<Match>) {
    const id = tournamentIdOf(game);
    const { phase, entrants } = this.stateOf(id);
    const { seeds, ruling } = this.listOf(id).find((each) => each.id === game.id) as Played;
    const leaver = seeds.findIndex((seed) => entrants[seed]?.left);
    this.world.expect(leaver >= 0 || !!ruling || phase === 'cancelled', `${game.id} was lost`);
    const hasWithdrawn = entrants[seeds[leaver] ?? -1]?.left === 'withdrew';
    this.noteResult(game, hasWithdrawn ? (leaver === 0 ? 'black' : 'red') : 'void');
  }

  /** Returns whether it has made a champion. */
  checkChange(id: string, after: Tournament, count: Count) {
    const all = this.listOf(id);
    const expect = (holds: boolean, what: string) =>
      this.world.expect(holds, `Tournament ${id} ${what}`);
    expect(after.gamesMade === all.length, `made ${all.length} of its ${after.gamesMade} games`);
    expect(
      all.every(({ isCounted, result }) => !isCounted || result),
      'counted a game that is still under way',
    );
    for (const game of all.filter(({ ruling }) => ruling)) this.checkRuling(after, game);
    const counted = all.filter(({ isCounted }) => isCounted);
    const entrants = after.entrants.map((entrant, seed) => ({ ...entrant, seed }));
    for (const { seed, points } of entrants)
      expect(points === pointsOf(seed, counted), `miscounted the points of seed ${seed}`);
    const bracket = after.format === 'knockout' ? (knockout.bracket?.(after) ?? []) : [];
    for (const [slot, { winner }] of Object.entries(after.slots)) {
      const seeds = [0, 1].map((side) => bracket[2 * Number(slot) + side] ?? -1);
      if (seeds.some((seed) => !entrants[seed] || entrants[seed].left)) continue;
      const due = goesThrough(after.games ?? 1, seeds, legsOf(after, seeds, all));
      expect(winner === due, `put the wrong player through in slot ${slot}`);
    }
    if (after.phase !== 'finished') return false;

    expect(counted.length === all.length, 'finished before its games');
    const hasPlayed = (seed: number) =>
      all.some(
        (game) => game.seeds.includes(seed) && game.result?.isPlayed && winnerOf(game) !== 'void',
      );
    let left = entrants.filter(
      (entrant) => !entrant.left && !entrant.hasGivenUpPlace && hasPlayed(entrant.seed),
    );
    const most = Math.max(1, ...left.map(({ points }) => points));
    left = left.filter(({ seed, points }) =>
      after.format === 'knockout' ? seed === bracket[1] : points === most,
    );
    for (const { person } of left) {
      expect(!all.some(({ ruling }) => ruling?.by.id === person.id), 'crowned someone who ruled');
      count(person.id, 'titles', { titles: 1 });
    }
    return left.length > 0;
  }

  /** The commit that first rules on a game takes it out of the books, and no other does. */
  private checkRuling({ entrants }: Tournament, { id, seeds, ruling, result }: Played) {
    if (this.takenBack.has(id)) return;
    this.takenBack.add(id);
    this.saw('rulings');
    const isOwn = seeds.some((seed) => entrants[seed]?.person.id === ruling?.by.id);
    this.world.expect(!isOwn, `Game ${id} was ruled on by one of its players`);
    if (!result?.isInBooks) return;
    const { place, state } = this.games.get(id) as StoredGame<Match>;
    const { winner } = result;
    this.books.takeBack(place.parentId ?? place.channelId, {
      guildId: place.guildId,
      ids: [state.red.id, state.black.id],
      winnerAt: ['red', 'black'].indexOf(winner),
    });
    this.saw('results taken back');
  }

  private stateOf(id: string) {
    return (this.games.get(id) as StoredGame<Tournament>).state;
  }

  /** Its games in the order of their numbers, marked by what it has taken of them by now. */
  private listOf(id: string) {
    const { pairings, results } = this.stateOf(id);
    const all = [...this.gamesOf(id).values()];
    for (const [at, game] of all.entries()) {
      const isIt = ({ number }: { number: number }) => number === at + 1;
      game.isCounted ||= !pairings.some(isIt);
      game.ruling = [...pairings, ...results].find(isIt)?.ruling;
    }
    return all;
  }

  private gamesOf(id: string) {
    const games = this.played.get(id) ?? new Map<string, Played>();
    this.played.set(id, games);
    return games;
  }
}

function winnerOf({ result, ruling }: Played): Winner {
  return (ruling ? ruling.to : result?.winner) ?? 'void';
}

/** A game that could not be shown is played again, except that a knockout counts it as drawn outside a thread. */
function legsOf({ format }: Tournament, seeds: number[], all: Played[]) {
  return all.filter((game) => {
    if (!game.isCounted || !seeds.every((seed) => game.seeds.includes(seed))) return false;
    if (game.ruling) return game.ruling.decision !== 'replay';
    return game.result?.winner !== 'void' || (format === 'knockout' && !game.isInThread);
  });
}

/** By a no-show, by the first game or pair that is not level, or at last by seed. */
function goesThrough(games: number, seeds: number[], legs: Played[]) {
  const [high = 0, low = 0] = seeds.toSorted((a, b) => a - b);
  const soFar: Played[] = [];
  while (soFar.length < (games === 2 ? 6 : 2)) {
    const game = legs.find(({ leg }) => leg === soFar.length);
    if (!game) return undefined;
    if (game.result?.isNoShow && !game.ruling) return pointsOf(high, [game]) > 0 ? high : low;
    soFar.push(game);
    const lead = pointsOf(high, soFar) - pointsOf(low, soFar);
    if (lead !== 0 && soFar.length % games === 0) return lead > 0 ? high : low;
  }
  return high;
}

function pointsOf(seed: number, games: Played[]) {
  let points = 0;
  for (const game of games.filter(({ seeds }) => seeds.includes(seed))) {
    const winner = winnerOf(game);
    points += game.seeds[['red', 'black'].indexOf(winner)] === seed ? 2 : Number(winner === 'tie');
  }
  return points;
}
