import type { Today } from '../../../base/calendar.ts';
import { ratingInWords } from '../../../records/rating.ts';
import { commandButtonId } from '../../../ui/button-id.ts';
import { countdown, lines, small } from '../../../ui/markdown.ts';
import { accents, type Button, type Screen } from '../../../ui/screen.ts';
import { text, type Ui } from '../../../ui/text.ts';
import { colourToMove } from '../../two-player/colour.ts';
import { boardToPlayOn, columnButtons, drawBoard, movesLine } from '../board-view.ts';
import { VALUE_NAMES } from '../levels.ts';
import { positionAfter } from '../rules.ts';
import { chipSprite } from '../sprites.ts';
import { dailyNumber, oldestPlayableDay } from './numbers.ts';
import { lostReminderLine, reminderButton, reminderLine } from './reminder/view.ts';
import { type Attempt, isRated, movesLeft, type Puzzler, type Slot } from './state.ts';
import { streakOn } from './streak.ts';

interface Shown {
  readonly puzzler: Puzzler;
  readonly slot: Slot;
  readonly attempt: Attempt;
  /** A daily stays open past its own day, so this may be later. */
  readonly today: Today;
  /** Turns on the server's daily post. */
  readonly offer?: Button;
}

/** Opens that day's puzzle privately: as the daily on its day, and as an earlier one after. */
export function dailyPuzzleButtonId(day: number): string {
  return commandButtonId('puzzle', 'open', day);
}

export function puzzleView(shown: Shown, ui: Ui): Screen {
  const { t } = ui;
  const { puzzler, slot, attempt } = shown;
  const { start, played, wrong, isSolved, winIn } = attempt;
  const moves = `${start}${played}${wrong?.column ?? ''}${wrong?.reply ?? ''}`;
  const position = positionAfter(moves);
  const colour = colourToMove(start);

  let status = lines(
    `**${ui.draw(chipSprite(colour))} ${t('puzzle.toMove', { colour })}**`,
    played ? t('puzzle.rightSoFar', { n: movesLeft(attempt) }) : t('puzzle.task', { n: winIn }),
  );
  let buttons = columnButtons(position, (column) => buttonId(shown, 'drop', column), ui);
  if (wrong) {
    status = lines(`**${t('puzzle.wrong', { column: wrong.column })}**`, faultInWords(wrong, ui));
    buttons = [[{ id: buttonId(shown, 'again'), label: t('button.tryAgain'), style: 'primary' }]];
  } else if (isSolved) {
    status = solvedInWords(shown, ui);
    buttons = buttonsWhenSolved(shown, ui);
  }
  return {
    accent: accents[wrong ? 'lost' : isSolved ? 'won' : 'live'],
    blocks: [
      lines(heading(shown, ui), slot === 'daily' && lostReminderLine(puzzler, ui)),
      lines(movesLine(moves, ui), status),
      wrong || isSolved ? drawBoard(position, ui.draw) : boardToPlayOn(position, ui),
      ...buttons,
    ],
  };
}

/** A button names the view that it is on, so that a click on an older one is no second move. */
function buttonId({ slot, attempt }: Shown, verb: string, ...rest: number[]): string {
  const { id, played, tries } = attempt;
  return commandButtonId('puzzle', verb, slot, id, played.length, tries, ...rest);
}

function heading({ slot, attempt: { winIn: n, day = 0, theme } }: Shown, { t }: Ui): string {
  const name = theme ? text(`choice.${theme}`) : '';
  return lines(
    `### ${t(`puzzle.title.${slot}`, { n, number: dailyNumber(day), theme: name })}`,
    theme && t(`puzzle.theme.${theme}`),
    !isRated(slot) && small(t('puzzle.unrated')),
  );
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

function solvedInWords({ puzzler, slot, attempt, today }: Shown, ui: Ui): string {
  const { t } = ui;
  const { tries, day, ratingChange = 0, ratedTo, seasonPoints: points = 0 } = attempt;
  const solved = `**${t('puzzle.solved', { tries })}**`;
  if (!isRated(slot)) return solved;
  const rating = ratingInWords(puzzler.rating);
  const isDaily = slot === 'daily';
  return lines(
    solved,
    isDaily && t('puzzle.streak', { n: streakOn(puzzler, today) }),
    points > 0 && t('season.earned', { points }),
    ratedTo === Math.round(puzzler.rating.rating)
      ? t('puzzle.rating', { rating, change: ratingChange })
      : t('puzzle.ratingNow', { rating }),
    day === today.day && small(t('puzzle.nextDaily', { when: countdown(today.endsAt) })),
    isDaily ? reminderLine(puzzler, ui) : small(t('puzzle.themesTip')),
  );
}

function buttonsWhenSolved(shown: Shown, ui: Ui): Button[][] {
  const { t } = ui;
  const { puzzler, slot, attempt, today, offer } = shown;
  const { day, theme, sharedBy } = attempt;
  const another: Button = {
    id: commandButtonId('puzzle', 'another', ...(theme ? [theme] : [])),
    label: t('puzzle.another'),
    style: 'primary',
  };
  if (day === undefined) return [[another]];
  const earlier: Button[] =
    day > oldestPlayableDay(today.day)
      ? [{ id: commandButtonId('puzzle', 'earlier', day - 1), label: t('puzzle.button.earlier') }]
      : [];
  const toToday = { id: commandButtonId('puzzle', 'open'), label: t('puzzle.button.today') };
  if (slot === 'earlier') return [[...earlier, toToday]];
  const share = { id: buttonId(shown, 'share'), label: t('review.button.share') };
  return [
    day < today.day ? [toToday, another] : sharedBy ? [another] : [share, another],
    [...earlier, reminderButton(puzzler, ui)],
    offer ? [offer] : [],
  ];
}

export function puzzleStats(puzzler: Puzzler, today: Today, { t }: Ui): string {
  const { rating, solved, bestStreak: best } = puzzler;
  return lines(
    `### ${t('puzzle.statsTitle')}`,
    t('puzzle.stats', { rating: ratingInWords(rating), solved }),
    t('puzzle.statsStreak', { n: streakOn(puzzler, today), best }),
  );
}
