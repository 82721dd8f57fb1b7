import type { Podium, Step } from '../../records/podium.ts';
import { downloadButton } from '../../records/season-buttons.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines, small } from '../../ui/markdown.ts';
import { nameOf } from '../../ui/person.ts';
import { accents, type Button, type Screen } from '../../ui/screen.ts';
import { listed, type Phrase, type Text, type Translator, text } from '../../ui/text.ts';
import { pager } from '../standings/pager.ts';
import { titleOf } from '../tournaments/words.ts';

export const SEASON = 'season';
export const HALL = 'hall-of-fame';
/** Opens the hall in private, from a message that must stay as it is. */
export const OPEN_HALL = 'open-hall';

export const PODIUMS_A_PAGE = 5;
/** On one step. Five podiums of the longest names must fit in one message. */
const NAMES = { inHall: 3, inPost: 10 } as const;
const MEDALS = ['🥇', '🥈', '🥉'];

export function seasonTitle(month: string, { language }: Translator): Text {
  const format = { month: 'long', year: 'numeric', timeZone: 'UTC' } as const;
  return text('season.title', { month: new Date(month).toLocaleDateString(language, format) });
}

/** It goes by names, and not mentions, so that it pings nobody. */
export function closingPost(month: string, { steps, players }: Podium, ui: Translator): Screen {
  const { t, say } = ui;
  return {
    accent: accents.won,
    isSilent: true,
    blocks: [
      lines(
        `## ${say(seasonTitle(month, ui))}`,
        t('season.closed', { n: players }),
        ...steps.map((step) => stepLine(step, NAMES.inPost, ui)),
      ),
      small(t('season.newOne')),
      [
        { id: commandButtonId('leaderboard', OPEN_HALL), label: t('hall.title') },
        downloadButton(month, ui),
      ],
    ],
  };
}

export interface HallPage {
  readonly podiums: readonly Podium[];
  readonly page: number;
  readonly pages: number;
}

export function hallView(
  { podiums, page, pages }: HallPage,
  ui: Translator,
  tabs: Button[],
): Screen {
  const { t } = ui;
  const entries = podiums.map((podium) => ({
    text: lines(
      heading(podium, ui),
      ...podium.steps.map((step) => stepLine(step, NAMES.inHall, ui)),
    ),
    button: downloadButton('month' in podium.of ? podium.of.month : podium.of.tournamentId, ui),
  }));
  return {
    accent: accents.live,
    blocks: [
      `## ${t('hall.title')}`,
      ...(entries.length > 0 ? entries : [t('hall.empty')]),
      lines(pages > 1 && small(t('leaderboard.page', { page, pages }))),
      pager(HALL, page, pages, ui),
      tabs,
    ],
  };
}

function heading({ of, endedAt, players }: Podium, ui: Translator): string {
  const count = ui.t('tournament.playerCount', { n: players });
  if ('month' in of) return lines(`**${ui.say(seasonTitle(of.month, ui))}**`, small(count));
  const date = `<t:${Math.floor(endedAt / 1000)}:D>`;
  return lines(`**${ui.say(titleOf(of))}**`, small(`${date} · ${count}`));
}

function stepLine(
  { place, people, others = 0, points }: Step,
  most: number,
  ui: Translator,
): string {
  const names: Phrase[] = people.slice(0, most).map(nameOf);
  const more = people.length + others - names.length;
  const players = listed(
    more > 0 ? [...names, text('tournament.others', { n: more })] : names,
    'and',
  );
  const score = points !== undefined && text('season.points', { points });
  return `${MEDALS[place - 1]} ${score ? ui.t('season.step', { players, score }) : ui.say(players)}`;
}
