import { duelTally, resultsInWords } from '../../records/duel-tally.ts';
import type { Counts, Tally } from '../../records/results.ts';
import { text, type Ui } from '../../ui/text.ts';
import { type Colour, opposite } from '../two-player/colour.ts';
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

/** The highest level beaten, and that with each colour. An assisted game counts as no win. */
function ladder(counts: Counts, { t }: Ui): string[] {
  // Older releases counted a win without its colour, so it may have been with either.
  const mayHaveBeaten = (level: Level, colour: Colour): boolean =>
    (counts[`${level} wins`] ?? 0) > (counts[winsAs(opposite(colour), level)] ?? 0);
  const highest = LEVELS.findLast((level) => counts[`${level} wins`]);
  if (!highest) return [];
  const name = (level?: Level): string => t(level ? `choice.${level}` : 'connect4.noneBeaten');
  const byColour = (['red', 'black'] as const).flatMap((colour) => {
    const level = LEVELS.findLast((each) => mayHaveBeaten(each, colour));
    if (level && !counts[winsAs(colour, level)]) return [];
    return `- ${t('connect4.beatenAs', { colour, level: name(level) })}`;
  });
  return [t('connect4.highestBeaten', { level: name(highest) }), ...byColour];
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
