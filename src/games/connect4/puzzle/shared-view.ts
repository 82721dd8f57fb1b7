import { small } from '../../../ui/markdown.ts';
import { note, type Screen } from '../../../ui/screen.ts';
import type { Phrase, Translator } from '../../../ui/text.ts';
import { dailyNumber } from './numbers.ts';
import type { Attempt } from './state.ts';
import { dailyPuzzleButtonId } from './view.ts';

// A cross, and no red square, so that colour is not all that tells a miss.
const [RIGHT, WRONG, UNPLAYED, MORE] = ['🟩', '❌', '⬜', '⋮'];

interface Result {
  readonly player: Phrase;
  readonly day: number;
  readonly attempt: Pick<Attempt, 'winIn' | 'tries' | 'misses'>;
  readonly streak: number;
}

/** It shows no board and no move. */
export function sharedView({ player, day, attempt, streak }: Result, { t }: Translator): Screen {
  const number = dailyNumber(day);
  return note(
    t('puzzle.shared', { player, number, tries: attempt.tries }),
    ...gridOf(attempt),
    small(t('puzzle.streak', { n: streak })),
    [
      {
        id: dailyPuzzleButtonId(day),
        label: t('puzzle.button.play', { number }),
        style: 'primary',
      },
    ],
  );
}

/** A row is a try, and a cell is one of the player's moves. It tells no column. */
function gridOf({ winIn, tries, misses = [] }: Result['attempt']): string[] {
  return [
    ...misses.map((right) => RIGHT.repeat(right) + WRONG + UNPLAYED.repeat(winIn - right - 1)),
    ...(misses.length < tries - 1 ? [MORE] : []),
    RIGHT.repeat(winIn),
  ];
}
