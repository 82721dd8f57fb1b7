import type { Person } from '../person.ts';
import { count, escapeText } from '../text.ts';
import { opposite } from './rules.ts';
import { type Match, playerToMove, type Result, type Series } from './state.ts';

export function resultInWords(
  match: Match,
  result: Result,
  name: (player: Person) => string,
): string {
  if (result.type === 'tie') return "It's a tie: the board is full.";
  if (result.type === 'aborted') {
    return `Game aborted: ${name(playerToMove(match))} didn't make a first move. It doesn't count.`;
  }
  const loser = name(match[opposite(result.winner)]);
  const reasons = {
    four: ' with four in a row!',
    resigned: `: ${loser} resigned.`,
    timeout: `: ${loser} ran out of time.`,
  };
  return `${name(match[result.winner])} wins${reasons[result.how]}`;
}

export function seriesInWords(red: Person, black: Person, series: Series): string {
  const ties = series.tie > 0 ? `, ${count(series.tie, 'tie')}` : '';
  const score = `${series.red}–${series.black}`;
  return `Series: ${escapeText(red.name)} ${score} ${escapeText(black.name)}${ties}`;
}
