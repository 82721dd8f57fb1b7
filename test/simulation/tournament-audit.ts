import type { Tournament } from '../../src/features/tournaments/state.ts';
import type { Match } from '../../src/games/two-player/state.ts';
import type { Count, StoredGame } from './audited.ts';
import type { World } from './world.ts';

/** `void`: no board could be shown, or it was called off. */
type Winner = 'red' | 'black' | 'tie' | 'void';

interface Played {
  /** Red and black, by their place among the entrants, which forgetting leaves as it is. */
  seeds: number[];
  isInThread: boolean;
  result?: { winner?: number; isTie: boolean; isPlayed: boolean };
  /** The tournament has taken its result. */
  isCounted?: boolean;
  /** Whoever it favoured was out by then, so in a knockout the other goes on. */
  isOverturned?: boolean;
}

const tournamentIdOf = ({ parent = '' }: StoredGame) => parent.slice('game:'.length);

/** Keeps its own list of each tournament's games, and holds the tournament's document to it. */
export class TournamentAudit {
  private readonly played = new Map<string, Map<string, Played>>();

  constructor(
    private readonly world: World,
    private readonly games: ReadonlyMap<string, StoredGame>,
  ) {}

  checkNewGame(game: StoredGame<Match>) {
    const id = tournamentIdOf(game);
    const { format, entrants } = this.stateOf(id);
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
    if (format === 'knockout') {
      expect(!seeds.some((seed) => isKnockedOut(seed, all)), 'seats someone who is knocked out');
    }
    this.gamesOf(id).set(game.id, { seeds, isInThread: game.place.parentId !== undefined });
  }

  noteResult(game: StoredGame<Match>, winner: Winner) {
    const played = this.gamesOf(tournamentIdOf(game)).get(game.id) as Played;
    played.result = {
      winner: played.seeds[['red', 'black'].indexOf(winner)],
      isTie: winner === 'tie',
      isPlayed: winner !== 'void' && game.state.moves.length > 1,
    };
  }

  /** A game that was never posted is dropped if a player is removed, or the tournament cancelled. */
  checkDropped(game: StoredGame<Match>) {
    const id = tournamentIdOf(game);
    const { phase, entrants } = this.stateOf(id);
    const { seeds } = this.gamesOf(id).get(game.id) as Played;
    const leaver = seeds.findIndex((seed) => entrants[seed]?.left);
    this.world.expect(leaver >= 0 || phase === 'cancelled', `${game.id} was lost`);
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
    const counted = all.filter(({ isCounted }) => isCounted);
    const entrants = after.entrants.map((entrant, seed) => ({ ...entrant, seed }));
    for (const { seed, points } of after.format === 'arena' ? entrants : [])
      expect(points === pointsOf(seed, counted), `miscounted the points of seed ${seed}`);
    if (after.phase !== 'finished') return false;

    expect(counted.length === all.length, 'finished before its games');
    const mayPlace = ({ seed, hasRemoved }: (typeof entrants)[number]) =>
      !hasRemoved && all.some(({ seeds, result }) => result?.isPlayed && seeds.includes(seed));
    let left = entrants.filter((entrant) => !entrant.left);
    if (after.format === 'knockout') {
      left = left.filter(({ seed }) => !isKnockedOut(seed, all));
      expect(left.length <= 1, `ended with ${left.length} players unbeaten`);
    } else {
      const most = Math.max(1, ...left.filter(mayPlace).map(({ points }) => points));
      left = left.filter(({ points }) => points === most);
    }
    const champions = left.filter(mayPlace);
    for (const { person } of champions) count(person.id, 'titles', { titles: 1 });
    return champions.length > 0;
  }

  private stateOf(id: string) {
    return (this.games.get(id) as StoredGame<Tournament>).state;
  }

  /** Its games in the order of their numbers, marked by what it has taken of them by now. */
  private listOf(id: string) {
    const { pairings, entrants } = this.stateOf(id);
    const all = [...this.gamesOf(id).values()];
    for (const [at, game] of all.entries()) {
      if (game.isCounted || pairings.some(({ number }) => number === at + 1)) continue;
      game.isCounted = true;
      game.isOverturned = !!entrants[game.result?.winner ?? Math.min(...game.seeds)]?.left;
    }
    return all;
  }

  private gamesOf(id: string) {
    const games = this.played.get(id) ?? new Map<string, Played>();
    this.played.set(id, games);
    return games;
  }
}

/** By a loss, or by two draws with a higher seed. */
function isKnockedOut(seed: number, all: Played[]) {
  const own = all.filter(({ seeds, isCounted }) => isCounted && seeds.includes(seed));
  if (own.some(({ result, isOverturned }) => (result?.winner ?? seed) !== seed && !isOverturned))
    return true;
  // A game that could not be shown counts as drawn, unless it can move from a thread to the channel.
  const drawnWith = own
    .filter(
      ({ result, isInThread }) => result?.isTie || (result?.winner === undefined && !isInThread),
    )
    .filter(({ isOverturned }) => !isOverturned)
    .map(({ seeds }) => Math.min(...seeds));
  return drawnWith.some((other, at) => other < seed && drawnWith.indexOf(other) < at);
}

function pointsOf(seed: number, games: Played[]) {
  let points = 0;
  for (const { seeds, result } of games) {
    if (seeds.includes(seed)) points += result?.winner === seed ? 2 : Number(result?.isTie);
  }
  return points;
}
