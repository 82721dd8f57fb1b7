import { duelTally, resultsInWords } from '../../records/duel-tally.ts';
import type { Counts, Tally } from '../../records/results.ts';
import { text, type Ui } from '../../ui/text.ts';
import { winsAs } from '../two-player/results.ts';
import { LEVELS, type Level } from './levels.ts';

export const computerTally: Tally = {
  ...duelTally('computer', 'connect4.computerTally'),
  standing(counts) {
    const [results, assisted] = [resultsInWords(counts), counts.assisted];
    return assisted ? text('connect4.resultsAndAssisted', { results, assisted }) : results;
  },
  details: (counts, ui) => [...resultsByLevel(counts, ui), ...ladder(counts, ui)],
};

/** The highest level beaten with each colour. An assisted game counts as no win. */
function ladder(counts: Counts, { t }: Ui): string[] {
  const [red, black] = (['red', 'black'] as const).map((colour) =>
    LEVELS.findLast((level) => counts[winsAs(colour, level)]),
  );
  if (!red && !black) return [];
  const name = (level?: Level): string => t(level ? `choice.${level}` : 'connect4.noneBeaten');
  return [t('connect4.highestBeaten', { red: name(red), black: name(black) })];
}

function resultsByLevel(counts: Counts, { t }: Ui): string[] {
  return LEVELS.flatMap((level) => {
    const [wins = 0, losses = 0, ties = 0] = ['wins', 'losses', 'ties'].map(
      (name) => counts[`${level} ${name}`],
    );
    if (wins + losses + ties === 0) return [];
    const results = resultsInWords({ wins, losses, ties });
    return `- ${t('connect4.resultsAtLevel', { level: t(`choice.${level}`), results })}`;
  });
}
