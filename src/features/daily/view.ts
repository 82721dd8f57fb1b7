import { dateInWords } from '../../base/zones.ts';
import { dailyNumber } from '../../games/connect4/puzzle/numbers.ts';
import { dailyPuzzleButtonId } from '../../games/connect4/puzzle/view.ts';
import { DAILY_DICE_BUTTON_ID } from '../../games/dice/daily/view.ts';
import { lines, small } from '../../ui/markdown.ts';
import { nameOf, type Person } from '../../ui/person.ts';
import { accents, type Screen } from '../../ui/screen.ts';
import { listed, type Phrase, type Translator, text } from '../../ui/text.ts';
import type { DayResults } from './day-results.ts';

export interface DailyNews {
  readonly day: number;
  readonly winIn: number;
  readonly yesterday: DayResults;
  /** An outage cost at least one post. */
  readonly isAfterGap?: boolean;
}

/** People are named in text, and the message is silent, so it notifies nobody. */
export function dailyPostView(news: DailyNews, ui: Translator): Screen {
  const { day, winIn, yesterday, isAfterGap } = news;
  const { t, language } = ui;
  const { streak } = yesterday;
  const date = dateInWords(day, language);
  return {
    accent: accents.live,
    isSilent: true,
    blocks: [
      lines(
        `### ${t('daily.heading', { number: dailyNumber(day) })}`,
        t('daily.today', { date, n: winIn }),
      ),
      solversOf(yesterday, ui),
      streak > 0 ? t('daily.streak', { n: streak }) : t('daily.noStreak'),
      diceOf(yesterday, ui),
      isAfterGap ? small(t('daily.afterGap')) : '',
      [
        { id: dailyPuzzleButtonId(day), label: t('daily.solve'), emoji: '🧩', style: 'primary' },
        { id: DAILY_DICE_BUTTON_ID, label: t('daily.roll'), emoji: '🎲' },
      ],
    ],
  };
}

function solversOf({ solvers, solverCount }: DayResults, { t, say }: Translator): string {
  const [best] = solvers;
  if (!best) return '';
  const names = (n: number): Phrase[] =>
    solvers
      .filter(({ tries }) => tries === n)
      .map(({ player }) =>
        player === best.player ? `👑 **${say(nameOf(player))}**` : nameOf(player),
      );
  const more = solverCount - solvers.length;
  return lines(
    t('daily.solved', { n: solverCount }),
    ...[...new Set(solvers.map(({ tries }) => tries))].map((n) =>
      t('daily.tries', { n, players: listed(names(n), 'commas') }),
    ),
    more > 0 && small(t('daily.more', { n: more })),
  );
}

function diceOf({ bestDice, quads, quadCount }: DayResults, { t }: Translator): string {
  return lines(
    bestDice && t('daily.bestDice', { player: nameOf(bestDice.player), net: bestDice.net }),
    quads.length > 0 && t('daily.quads', { players: someOf(quads, quadCount) }),
  );
}

function someOf(people: readonly Person[], count: number): Phrase {
  const more = count - people.length;
  return listed(
    [...people.map(nameOf), ...(more > 0 ? [text('daily.more', { n: more })] : [])],
    'commas',
  );
}
