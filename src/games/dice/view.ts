import type { ViewContext } from '../../play/game.ts';
import { countdown, lines, small } from '../../ui/markdown.ts';
import { nameOf } from '../../ui/person.ts';
import { accents, type Block, type Button, type Screen } from '../../ui/screen.ts';
import { listed, text, type Ui } from '../../ui/text.ts';
import { coachingInWords } from './coach.ts';
import { type Dice, handOf, PAYOUTS, totalsOf } from './rules.ts';
import { dieSprite, digits, faces } from './sprites.ts';
import { type DiceState, idleAt, roundOf } from './state.ts';

const STAKES = {
  quad: PAYOUTS.Quad,
  triple: PAYOUTS.Triple,
  twoPair: PAYOUTS['Two-Pair'],
  junker: -PAYOUTS.Junker,
};
export const BRIEF = text('dice.brief', STAKES);
export const RULES = text('dice.rules', STAKES);

/** The parts in which one sort of solo game differs from another. */
interface Frame {
  readonly title: string;
  /** The ways on from a round's result. */
  readonly onward: readonly Button[];
  /** What closes the report. */
  readonly farewell: readonly Block[];
}

export function view(state: DiceState, ui: ViewContext): Screen {
  const { t, buttonId } = ui;
  const [player, round] = [nameOf(state.player), roundOf(state)];
  return framedView(state, ui, {
    title: t(state.ended ? 'dice.reportHeading' : 'dice.heading', { player, round }),
    onward: [
      { id: buttonId('again', round), label: t('dice.button.again'), style: 'success' },
      { id: buttonId('finish', round), label: t('dice.button.finish') },
    ],
    farewell: [small(t(`dice.ended.${state.ended ?? 'finished'}`))],
  });
}

export function framedView(state: DiceState, ui: ViewContext, frame: Frame): Screen {
  if (!state.final) return openRoll(state, frame, ui);
  return (state.ended ? report : result)(state, state.final, frame, ui);
}

function openRoll(state: DiceState, { title }: Frame, ui: ViewContext): Screen {
  const { t, buttonId } = ui;
  const round = roundOf(state);
  const dieButtons = state.roll.map((face, index): Button => {
    const picked = state.picks.includes(index + 1);
    return {
      id: buttonId(picked ? 'unpick' : 'pick', round, index + 1),
      label: t('dice.die', { number: index + 1 }),
      emoji: ui.draw(dieSprite(face)),
      style: picked ? 'primary' : 'secondary',
    };
  });
  return {
    accent: accents.live,
    blocks: [
      lines(`### ${title}`, round === 1 && t('dice.welcome', { rules: RULES })),
      // The result has its score at the bottom instead. That keeps "Play again" away from where
      // "Re-roll" was, or the second half of a double click would press it.
      scoreboard(state, ui),
      { text: idleWarning(state, ui), button: ui.moveDown },
      lines(
        `# ${faces(state.roll, ui)}`,
        t('dice.rolled', { dice: digits(state.roll) }),
        t('dice.pickPrompt'),
        // Always there, or the buttons would shift between two quick taps.
        state.picks.length > 0 ? picksInWords(state.picks, ui) : t('dice.pickedNone'),
      ),
      dieButtons.slice(0, 2),
      dieButtons.slice(2),
      choiceButtons(round, ui),
    ],
  };
}

export function picksInWords(picks: readonly number[], { t }: Ui): string {
  const dice = picks.map((number) => t('dice.die', { number }));
  return t('dice.picked', { dice: listed(dice, 'and') });
}

export function choiceButtons(round: number, { t, buttonId }: ViewContext): Button[] {
  return [
    // Always enabled: the picks that it needs may not have reached this message yet.
    { id: buttonId('reroll', round), label: t('dice.button.reroll'), style: 'success' },
    { id: buttonId('keep', round), label: t('dice.button.keep') },
    { id: buttonId('odds', round), label: t('dice.button.odds') },
  ];
}

function result(state: DiceState, final: Dice, { title, onward }: Frame, ui: ViewContext): Screen {
  const { t } = ui;
  const payout = PAYOUTS[handOf(final)];
  const hand = t(`dice.hand.${handOf(final)}`);
  return {
    accent: payout > 0 ? accents.won : accents.lost,
    blocks: [
      `### ${title}`,
      lines(
        t('dice.firstRoll', { dice: `${faces(state.roll, ui)} ${digits(state.roll)}` }),
        `# ${faces(final, ui)}`,
        t('dice.finalDice', { dice: digits(final) }),
        t(payout > 0 ? 'dice.roundWon' : 'dice.roundLost', { hand, n: Math.abs(payout) }),
      ),
      [...onward, ui.moveDown],
      lines(scoreboard(state, ui), idleWarning(state, ui)),
    ],
  };
}

function report(state: DiceState, final: Dice, { title, farewell }: Frame, ui: Ui): Screen {
  const { t } = ui;
  const { rounds, roundsWon: won, wins, losses } = totalsOf(state.hands);
  const dice = `${faces(final, ui)} ${digits(final)}`;
  return {
    accent: accents.over,
    blocks: [
      `### ${title}`,
      lines(
        t('dice.report', { rounds, won, lost: rounds - won, wins, losses }),
        t('dice.lastRound', { dice, hand: t(`dice.hand.${handOf(final)}`) }),
      ),
      coachingInWords(state, ui),
      ...farewell,
    ],
  };
}

function scoreboard({ hands, final, lastHand }: DiceState, { t }: Ui): string {
  const { wins, losses } = totalsOf(hands);
  return lines(
    t('dice.score', { net: wins - losses, wins, losses }),
    !final && lastHand && t('dice.lastHand', { hand: t(`dice.hand.${lastHand}`) }),
  );
}

function idleWarning(state: DiceState, { t }: Ui): string {
  return small(t('dice.idleWarning', { when: countdown(idleAt(state)) }));
}
