import type { ViewContext } from '../../../play/game.ts';
import { countdown, lines, small } from '../../../ui/markdown.ts';
import { nameOf } from '../../../ui/person.ts';
import { accents, type Button, type Screen } from '../../../ui/screen.ts';
import { listed, type Ui } from '../../../ui/text.ts';
import { accountOf } from '../coach.ts';
import { handOf } from '../rules.ts';
import { digits, faces } from '../sprites.ts';
import { netOf } from '../tally.ts';
import { choiceButtons, picksInWords, RULES } from '../view.ts';
import { closesAt, MAX_SEATS, ROUNDS, type Table, type TableSeat } from './state.ts';

export function tableView(table: Table, ui: ViewContext): Screen {
  const { t, say, buttonId } = ui;
  const { phase, seats, round, host } = table;
  const when = countdown(closesAt(table) ?? 0);
  if (phase === 'closed') return { accent: accents.over, blocks: [t('table.closed')] };
  if (phase === 'finished') return ranking(table, ui);
  if (phase === 'lobby') {
    const players = listed(
      seats.map(({ player }) => nameOf(player)),
      'and',
    );
    return {
      accent: accents.live,
      blocks: [
        lines(
          `### ${t('table.title')}`,
          t('table.invitation', { host: nameOf(host), rounds: ROUNDS }),
          say(RULES),
        ),
        lines(
          t('table.seated', { n: seats.length, limit: MAX_SEATS, players }),
          small(t('table.closesAt', { when })),
        ),
        [
          { id: buttonId('join'), label: t('button.join'), style: 'success' },
          { id: buttonId('leave'), label: t('button.leave') },
          { id: buttonId('start'), label: t('button.start'), style: 'primary' },
        ],
      ],
    };
  }
  const dieButtons = [1, 2, 3, 4].map(
    (number): Button => ({ id: buttonId('pick', round, number), label: t('dice.die', { number }) }),
  );
  return {
    accent: accents.live,
    blocks: [
      { text: `### ${t('table.round', { round, rounds: ROUNDS })}`, button: ui.moveDown },
      lines(...seats.map((seat) => seatLines(seat, ui))),
      small(t('table.roundEnds', { when })),
      dieButtons,
      choiceButtons(round, ui),
    ],
  };
}

/** Two lines whatever they do, so that the buttons stay where they are. */
function seatLines(seat: TableSeat, ui: Ui): string {
  const dice = seat.final ?? seat.roll;
  const score = ui.t('table.score', { player: nameOf(seat.player), net: netOf(seat.hands) });
  return lines(`${faces(dice, ui)} ${score}`, small(`${digits(dice)} · ${statusOf(seat, ui)}`));
}

function statusOf({ picks, final, lastHand, lastDice, isAway }: TableSeat, ui: Ui): string {
  const { t } = ui;
  if (final) return `✓ ${t(`dice.hand.${handOf(final)}`)}`;
  if (isAway) return t('table.away');
  if (picks.length > 0) return picksInWords(picks, ui);
  if (!lastHand || !lastDice) return t('table.choosing');
  return t('dice.lastRound', { dice: digits(lastDice), hand: t(`dice.hand.${lastHand}`) });
}

function ranking({ seats }: Table, ui: ViewContext): Screen {
  const { t } = ui;
  const rows = seats
    .toSorted((a, b) => netOf(b.hands) - netOf(a.hands))
    .map((seat) => {
      const { net, choices, luck } = accountOf(seat);
      const place = 1 + seats.filter(({ hands }) => netOf(hands) > net).length;
      const dice = digits(seat.final ?? seat.roll);
      return lines(
        `\`#${place}\` ${t('table.score', { player: nameOf(seat.player), net })}`,
        small(t('table.account', { choices, luck, dice })),
      );
    });
  return {
    accent: accents.over,
    blocks: [
      `### ${t('table.finished')}`,
      lines(...rows),
      small(t('table.accountKey', { par: seats[0] ? accountOf(seats[0]).par : 0 })),
      [ui.rematch],
    ],
  };
}
