import { DAY_MS, dayOf } from '../../../base/days.ts';
import { ratingInWords } from '../../../records/rating.ts';
import { commandButtonId } from '../../../ui/button-id.ts';
import { countdown, lines, small } from '../../../ui/markdown.ts';
import { accents, type Button, note, type Screen } from '../../../ui/screen.ts';
import type { Phrase, Ui } from '../../../ui/text.ts';
import { colourToMove } from '../../two-player/colour.ts';
import { boardToPlayOn, columnButtons, drawBoard, movesLine } from '../board-view.ts';
import { VALUE_NAMES } from '../levels.ts';
import { positionAfter } from '../rules.ts';
import { chipSprite } from '../sprites.ts';
import { type Attempt, movesLeft, type Puzzler, type Slot, streakOn } from './state.ts';

/** A daily puzzle stays open past its own day, so `today` may be later. */
export function puzzleView(
  puzzler: Puzzler,
  slot: Slot,
  attempt: Attempt,
  ui: Ui,
  today = attempt.day ?? 0,
): Screen {
  const { t } = ui;
  const { start, played, wrong, isSolved, winIn } = attempt;
  const moves = `${start}${played}${wrong?.column ?? ''}${wrong?.reply ?? ''}`;
  const position = positionAfter(moves);
  const colour = colourToMove(start);
  // A button names the view that it is on, so that a click on an older one is no second move.
  const buttonId = (verb: string, ...rest: number[]): string =>
    commandButtonId('puzzle', verb, slot, attempt.id, played.length, attempt.tries, ...rest);

  let status = lines(
    `**${ui.draw(chipSprite(colour))} ${t('puzzle.toMove', { colour })}**`,
    played ? t('puzzle.rightSoFar', { n: movesLeft(attempt) }) : t('puzzle.task', { n: winIn }),
  );
  let buttons = columnButtons(position, (column) => buttonId('drop', column), ui);
  if (wrong) {
    status = lines(`**${t('puzzle.wrong', { column: wrong.column })}**`, faultInWords(wrong, ui));
    buttons = [[{ id: buttonId('again'), label: t('button.tryAgain'), style: 'primary' }]];
  } else if (isSolved) {
    status = solvedInWords(puzzler, attempt, today, ui);
    const another: Button = {
      id: commandButtonId('puzzle', 'another'),
      label: t('puzzle.another'),
      style: 'primary',
    };
    const mayShare = attempt.day === today && !attempt.sharedBy;
    buttons = [
      mayShare ? [{ id: buttonId('share'), label: t('review.button.share') }, another] : [another],
    ];
  }
  return {
    accent: accents[wrong ? 'lost' : isSolved ? 'won' : 'live'],
    blocks: [
      `### ${t(`puzzle.title.${slot}`, { n: winIn })}`,
      lines(movesLine(moves, ui), status),
      wrong || isSolved ? drawBoard(position, ui.draw) : boardToPlayOn(position, ui),
      ...buttons,
    ],
  };
}

function faultInWords({ why, reply, left }: NonNullable<Attempt['wrong']>, { t }: Ui): string {
  if (why === 'missedFour') return t('puzzle.why.missedFour');
  if (reply === undefined) return t('connect4.tied');
  if (why === 'loses') return t('puzzle.why.loses', { reply });
  return lines(
    t(why === 'blocked' ? 'puzzle.why.blocked' : 'puzzle.why.answered', { reply }),
    left !== undefined && t(`puzzle.left.${VALUE_NAMES[left]}`),
  );
}

function solvedInWords(
  puzzler: Puzzler,
  { tries, day, ratingChange = 0, ratedTo }: Attempt,
  today: number,
  { t }: Ui,
): string {
  const rating = ratingInWords(puzzler.rating);
  return lines(
    `**${t('puzzle.solved', { tries })}**`,
    day !== undefined && t('puzzle.streak', { n: streakOn(puzzler, today) }),
    ratedTo === Math.round(puzzler.rating.rating)
      ? t('puzzle.rating', { rating, change: ratingChange })
      : t('puzzle.ratingNow', { rating }),
    day === today && small(t('puzzle.nextDaily', { when: countdown((today + 1) * DAY_MS) })),
  );
}

/** It shows no board and no move. */
export function sharedView(
  player: Phrase,
  { streak }: Puzzler,
  { winIn, tries }: Attempt,
  { t }: Ui,
): Screen {
  return note(
    t('puzzle.shared', { player, n: winIn, tries }),
    small(t('puzzle.sharedStreak', { n: streak })),
  );
}

export function puzzleStats(puzzler: Puzzler, now: number, { t }: Ui): string {
  const { rating, solved, bestStreak: best } = puzzler;
  return lines(
    `### ${t('puzzle.statsTitle')}`,
    t('puzzle.stats', { rating: ratingInWords(rating), solved }),
    t('puzzle.statsStreak', { n: streakOn(puzzler, dayOf(now)), best }),
  );
}
