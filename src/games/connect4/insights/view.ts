import { commandButtonId } from '../../../ui/button-id.ts';
import { lines, small } from '../../../ui/markdown.ts';
import { accents, type Block, type Button, type Screen } from '../../../ui/screen.ts';
import type { Phrase, Ui } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import { kindInWords } from '../review/judgement.ts';
import { COLUMN_NUMBERS } from '../rules.ts';
import { chipSprite } from '../sprites.ts';
import { type Accuracy, accuracyAs, commonestKinds, resultsAfter } from './figures.ts';
import { exercisesLeft, type Practice } from './practice/state.ts';
import { type Insights, type JudgedGame, judgedGames, type PlayedGame } from './state.ts';

const COLOURS = ['red', 'black'] as const;
const BAR_CELLS = 10;

/** All that is stored of one player's games in one server. */
export interface Player {
  readonly id: string;
  readonly name: Phrase;
  readonly games: readonly PlayedGame[];
  readonly insights?: Insights;
  readonly practice?: Practice;
}

/** The way in from `/stats`. */
export function insightsOffer(playerId: string, { t }: Ui): Block {
  return {
    text: small(t('insights.offer')),
    button: { id: commandButtonId('stats', 'insights', playerId), label: t('insights.open') },
  };
}

/** Shows a player's insights in place of the message that it is on. */
export function toInsightsButton(playerId: string, label: string): Button {
  return { id: commandButtonId('stats', 'show', playerId), label };
}

/** The progress, until every game is judged. Only players themselves see their practice. */
export function insightsView(player: Player, isOwn: boolean, ui: Ui): Screen {
  const { t } = ui;
  const { id, name, games, insights } = player;
  if (games.length === 0) return framed(t('history.none', { player: name }));
  const title = `## ${isOwn ? t('insights.ownTitle') : t('insights.title', { player: name })}`;
  const judged = judgedGames(games, insights);
  if (judged.length < games.length) {
    // Discord stops taking edits after 15 minutes, which an outage can outlast.
    const refresh = toInsightsButton(id, t('insights.refresh'));
    return framed(title, progress(judged.length, games.length, ui), [refresh]);
  }
  const assisted = games.filter(({ result }) => result === 'assisted').length;
  return framed(
    lines(
      title,
      small(t('insights.from', { n: games.length })),
      assisted > 0 && small(t('insights.assisted', { n: assisted })),
    ),
    accuracies(judged, ui),
    openings(judged, ui),
    mistakes(judged, isOwn, ui),
    isOwn ? practiceOffer(judged, player.practice, ui) : '',
  );
}

function framed(...blocks: Block[]): Screen {
  return { accent: accents.live, blocks };
}

function progress(done: number, all: number, { t }: Ui): string {
  const filled = Math.floor((BAR_CELLS * done) / all);
  return lines(
    t('insights.progress', { done, all }),
    '▰'.repeat(filled) + '▱'.repeat(BAR_CELLS - filled),
    small(t('insights.progressNote')),
  );
}

/** Nothing, if there is nothing to put under the heading. */
function section(heading: string, body: readonly string[]): string {
  return body.length > 0 ? lines(heading, ...body) : '';
}

function chip(colour: Colour, { draw }: Ui): string {
  return draw(chipSprite(colour));
}

function accuracies(games: readonly JudgedGame[], ui: Ui): string {
  const { t } = ui;
  const body = COLOURS.flatMap((colour) => {
    const accuracy = accuracyAs(colour, games);
    if (!accuracy) return [];
    const { percent, games: n, change } = accuracy;
    return lines(
      `${chip(colour, ui)} ${t('insights.accuracyAs', { colour, percent, n })}`,
      change && small(changeInWords(change, ui)),
    );
  });
  return section(lines(`### ${t('insights.accuracy')}`, small(t('insights.accuracyNote'))), body);
}

function changeInWords({ before, now, games: n }: Required<Accuracy>['change'], { t }: Ui): string {
  const words = t('insights.change', { before, now, n });
  return before === now ? words : `${now > before ? '▲' : '▼'} ${words}`;
}

/** In figures, since in words each line would wrap on a phone. */
function openings(games: readonly JudgedGame[], ui: Ui): string {
  const { t } = ui;
  const body = [...COLUMN_NUMBERS, undefined].flatMap((column) => {
    const results = COLOURS.flatMap((colour) => {
      const counts = resultsAfter(column, colour, games);
      return counts ? `${chip(colour, ui)} ${counts.wins}–${counts.losses}–${counts.ties}` : [];
    }).join(' ');
    if (!results) return [];
    return column ? t('insights.column', { column, results }) : t('insights.given', { results });
  });
  return section(lines(`### ${t('insights.openings')}`, small(t('insights.openingsNote'))), body);
}

function mistakes(games: readonly JudgedGame[], isOwn: boolean, { t, say }: Ui): string {
  const body = commonestKinds(games).map(({ kind, n }) =>
    lines(`**${say(kindInWords(kind))}** ×${n}`, isOwn && small(t(`insights.tip.${kind}`))),
  );
  return lines(`### ${t('insights.mistakes')}`, lines(...body) || t('insights.noMistakes'));
}

function practiceOffer(
  games: readonly JudgedGame[],
  practice: Practice | undefined,
  ui: Ui,
): Block {
  const { t } = ui;
  if (games.every((game) => game.mistakes.length === 0)) return '';
  const n = exercisesLeft(games, practice).length;
  if (n === 0) return t('practice.allDone');
  return {
    text: t('practice.left', { n }),
    button: {
      id: commandButtonId('stats', 'practise'),
      label: t('practice.open'),
      style: 'primary',
    },
  };
}
