import type { Counts, Duel, Score, Tally } from '../game.ts';
import { count } from '../text.ts';
import { LEVELS } from './computer.ts';
import { type Connect4State, resultOf } from './state.ts';

function record({ wins = 0, losses = 0, ties = 0 }: Counts): string {
  return `${count(wins, 'win')}, ${count(losses, 'loss', 'losses')}, ${count(ties, 'tie')}`;
}

/** A tie is half a win. Among equals, fewer losses come first. */
function points({ wins = 0, losses = 0, ties = 0 }: Counts): number {
  return (2 * wins + ties) * 1e6 - losses;
}

const people: Tally = { name: 'connect4', title: 'Connect Four', rank: points, standing: record };

const computer: Tally = {
  name: 'computer',
  title: 'Connect Four against the computer',
  rank: points,
  standing: (counts) => record(counts) + (counts.assisted ? `, ${counts.assisted} assisted` : ''),
  details: (counts) =>
    LEVELS.flatMap((level) => {
      const [wins = 0, losses = 0, ties = 0] = ['wins', 'losses', 'ties'].map(
        (name) => counts[`${level} ${name}`],
      );
      return wins + losses + ties > 0 ? `- ${level}: ${record({ wins, losses, ties })}` : [];
    }),
};

export const tallies = [people, computer] as const;

export function duel(state: Connect4State): Duel | undefined {
  const result = state.phase === 'match' && !state.level && resultOf(state);
  if (!result || result.type === 'aborted') return undefined;
  const winner = result.type === 'win' ? state[result.winner] : undefined;
  return { players: [state.red, state.black], winner, isRated: !state.isFriendly };
}

export function scores(state: Connect4State): Score[] {
  if (state.phase !== 'match') return [];
  const result = resultOf(state);
  if (!result || result.type === 'aborted') return [];
  return (['red', 'black'] as const).map((colour) => {
    const player = state[colour];
    const won = result.type === 'win' && result.winner === colour;
    const outcome = result.type === 'tie' ? 'ties' : won ? 'wins' : 'losses';
    if (!state.level) return { player, tally: people, counts: { [outcome]: 1 } };
    const counts = state.isAssisted
      ? { assisted: 1 }
      : { [outcome]: 1, [`${state.level} ${outcome}`]: 1 };
    return { player, tally: computer, counts };
  });
}
