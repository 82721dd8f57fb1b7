import { duelTally } from '../../records/duel-tally.ts';
import type { Duel, Results, Score, Tally } from '../../records/results.ts';
import type { Colour } from './colour.ts';
import { type BoardGame, type Challenge, type Match, movesMade, resultOf } from './state.ts';

const SHORT_GAME_MOVES = 10;

/** The name under which wins against one level with one colour are counted. */
export function winsAs(colour: Colour, level: string): string {
  return `${level} wins as ${colour}`;
}

/** Games against the computer count in a tally of their own, by level, and are never rated. */
export function resultsOf(game: BoardGame, computerTally?: Tally): Results<Challenge | Match> {
  const people = duelTally(game.kind, game.words.title);

  function scores(state: Challenge | Match): Score[] {
    const result = state.phase === 'match' && resultOf(game, state);
    if (!result || result.type === 'aborted') return [];
    return (['red', 'black'] as const).map((colour) => {
      const player = state[colour];
      const won = result.type === 'win' && result.winner === colour;
      const outcome = result.type === 'tie' ? 'ties' : won ? 'wins' : 'losses';
      if (!state.level || !computerTally)
        return { player, tally: people, counts: { [outcome]: 1 } };
      const counts = state.isAssisted
        ? { assisted: 1 }
        : {
            [outcome]: 1,
            [`${state.level} ${outcome}`]: 1,
            ...(won && { [winsAs(colour, state.level)]: 1 }),
          };
      return { player, tally: computerTally, counts };
    });
  }

  function duel(state: Challenge | Match): Duel | undefined {
    const result = state.phase === 'match' && !state.level && resultOf(game, state);
    if (!result || result.type === 'aborted') return undefined;
    const winner = result.type === 'win' ? state[result.winner] : undefined;
    const isShort = state.forfeit !== undefined && movesMade(state) < SHORT_GAME_MOVES;
    const isRated = !state.isFriendly && !state.forfeit?.isUnchecked;
    return { players: [state.red, state.black], winner, isRated, isShort };
  }

  return { tallies: computerTally ? [people, computerTally] : [people], scores, duel };
}
