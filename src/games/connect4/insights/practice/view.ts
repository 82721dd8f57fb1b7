import { commandButtonId } from '../../../../ui/button-id.ts';
import { countdown, lines, small } from '../../../../ui/markdown.ts';
import { nameOf } from '../../../../ui/person.ts';
import { accents, type Button, type LinkButton, type Screen } from '../../../../ui/screen.ts';
import { listed, type Ui } from '../../../../ui/text.ts';
import { computerName } from '../../../two-player/words.ts';
import { analyseButton } from '../../analysis/view.ts';
import { boardToPlayOn, columnButtons, drawBoard } from '../../board-view.ts';
import { kindInWords } from '../../review/judgement.ts';
import { positionAfter } from '../../rules.ts';
import { chipSprite } from '../../sprites.ts';
import { toInsightsButton } from '../view.ts';
import type { Attempt, Exercise } from './state.ts';

export interface Practising {
  readonly playerId: string;
  readonly exercise: Exercise;
  readonly attempt: Attempt;
  /** The attempt's. */
  readonly number: number;
  /** How many positions are not yet learnt. */
  readonly left: number;
  /** The position on the board page, where the host has one. */
  readonly analysisUrl?: string;
}

/** Until it is answered, it tells neither the kind of mistake nor the column that was played. */
export function practiceView(practising: Practising, ui: Ui): Screen {
  const { t } = ui;
  const { exercise, attempt, number, left, playerId } = practising;
  const { answer, wrong } = attempt;
  const { position, game } = exercise;
  const opponent = game.level ? computerName(game.level) : nameOf(game.opponent);
  const heading = lines(
    `### ${t('practice.title')}`,
    small(t('practice.source', { move: exercise.move, opponent, when: countdown(game.at) })),
  );
  const back = toInsightsButton(playerId, t('insights.open'));
  if (answer) {
    const next: Button = { id: idOf('next', number), label: t('button.next'), style: 'primary' };
    return {
      accent: answer.isShown ? accents.over : accents.won,
      blocks: [
        heading,
        drawBoard(positionAfter(position + answer.column), ui.draw),
        answerInWords(practising, answer, ui),
        [...(left > 0 ? [next] : []), analysis(practising, ui), back],
      ],
    };
  }
  const board = positionAfter(position);
  const columns = columnButtons(board, (column) => idOf('drop', number, column), ui).map((row) =>
    row.map((button) =>
      wrong.includes(Number(button.label)) ? { ...button, disabled: true } : button,
    ),
  );
  return {
    accent: wrong.length > 0 ? accents.lost : accents.live,
    blocks: [
      heading,
      lines(
        `**${ui.draw(chipSprite(game.colour))} ${t('puzzle.toMove', { colour: game.colour })}**`,
        prompt(exercise, wrong.at(-1), ui),
      ),
      boardToPlayOn(board, ui),
      ...columns,
      [{ id: idOf('answer', number), label: t('practice.showAnswer') }, back],
    ],
  };
}

export function allLearntView(playerId: string, { t }: Ui): Screen {
  return {
    accent: accents.won,
    blocks: [
      lines(`### ${t('practice.title')}`, t('practice.allDone')),
      [toInsightsButton(playerId, t('insights.open'))],
    ],
  };
}

function idOf(verb: string, ...numbers: number[]): string {
  return commandButtonId('stats', verb, ...numbers);
}

function playedIn({ game, move }: Exercise): number {
  return Number(game.moves[move - 1]);
}

function prompt(exercise: Exercise, column: number | undefined, { t }: Ui): string {
  if (column === undefined) return t('practice.task');
  return t(column === playedIn(exercise) ? 'practice.sameAgain' : 'practice.wrong', { column });
}

function answerInWords(
  { exercise, attempt, left }: Practising,
  { column, isShown }: Required<Attempt>['answer'],
  { t, say }: Ui,
): string {
  const others = exercise.better.filter((other) => other !== column);
  const isLearnt = !isShown && attempt.wrong.length === 0;
  return lines(
    t(isShown ? 'practice.shown' : 'practice.found', { column }),
    others.length > 0 && t('practice.alsoGood', { columns: listed(others, 'and') }),
    t('practice.played', { column: playedIn(exercise) }),
    `*${say(kindInWords(exercise.kind))}*`,
    !isLearnt && small(t('practice.comesBack')),
    isLearnt && (left > 0 ? small(t('practice.left', { n: left })) : t('practice.allDone')),
  );
}

function analysis({ exercise, analysisUrl: url }: Practising, ui: Ui): Button | LinkButton {
  const inChat = analyseButton({ moves: exercise.position, game: exercise.game.moves }, ui);
  return url ? { url, label: inChat.label } : inChat;
}
