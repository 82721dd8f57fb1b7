import type { ViewContext } from '../../play/game.ts';
import { lines, small } from '../../ui/markdown.ts';
import { nameOf, type Person } from '../../ui/person.ts';
import { accents, type Block, type Button, type Screen } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { letterAt } from './marks.ts';
import { type Entrant, hasBegun, isOver, type Tournament } from './state.ts';

/** A row with a button takes three of a message's 40 components, and any row up to 150 of its 4,000 characters. */
const PAGE_SIZE = { organiser: 10, other: 25 } as const;

/** The standings, or before the start a list in order of joining, where numbers would be taken for seeds. */
export function playerRows(
  tournament: Tournament,
  { t, say }: Ui,
): { entrant: Entrant; row: string }[] {
  if (!hasBegun(tournament))
    return tournament.entrants.map((entrant) => ({
      entrant,
      row: `- ${say(nameOf(entrant.person))}${entrant.isCheckedIn ? ' ✅' : ''}`,
    }));
  const format = formatOf(tournament);
  return format.standings(tournament).map((entrant, at) => {
    const { person, place, points, games, left, isBeaten, isPaused, hasPlayed } = entrant;
    const mark = format.isSelfPaced ? `#${place} ${letterAt(at)}` : `#${place}`;
    let player = `\`${mark}\` ${say(nameOf(person))}`;
    if (left) player = t(`tournament.row.${left}`, { player });
    else if (isBeaten) player = `~~${player}~~`;
    else if (isPaused && !isOver(tournament)) player = t('tournament.row.paused', { player });
    if (format.bracket || (format.isSelfPaced && games === 0)) return { entrant, row: player };
    if (points > 0 && !hasPlayed)
      return { entrant, row: t('tournament.rowByForfeit', { player, points }) };
    return { entrant, row: t('tournament.row', { player, points, games }) };
  });
}

/** Everyone in it, in private. The organiser removes a player here. */
export function playersView(
  tournament: Tournament,
  wanted: number,
  mayOrganise: boolean,
  ui: ViewContext,
): Screen {
  const { t, buttonId } = ui;
  const all = playerRows(tournament, ui);
  const size = PAGE_SIZE[mayOrganise ? 'organiser' : 'other'];
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(wanted, pages - 1);
  const shown = all.slice(page * size, (page + 1) * size);
  const withRemove = ({ entrant, row }: (typeof all)[number]): Block =>
    entrant.left
      ? row
      : {
          text: row,
          button: {
            id: buttonId('ask-remove', page, entrant.person.id),
            label: t('tournament.remove'),
          },
        };
  const buttons = pageButtons('players', page, pages, ui);
  if (mayOrganise)
    buttons.push({
      id: buttonId('ask-cancel', page),
      label: t('tournament.callOff'),
      style: 'danger',
    });
  return {
    accent: accents.live,
    blocks: [
      lines(
        `### ${t('tournament.playerCount', { n: all.length })}`,
        pages > 1 && small(t('leaderboard.page', { page: page + 1, pages })),
      ),
      ...(mayOrganise ? shown.map(withRemove) : [lines(...shown.map(({ row }) => row))]),
      buttons,
    ],
  };
}

export function pageButtons(
  verb: 'players' | 'games',
  page: number,
  pages: number,
  { t, buttonId }: ViewContext,
): Button[] {
  return [
    ...(page > 0 ? [{ id: buttonId(verb, page - 1), label: t('button.previous') }] : []),
    ...(page < pages - 1 ? [{ id: buttonId(verb, page + 1), label: t('button.next') }] : []),
  ];
}

// None of these can be undone, and their buttons stand close to others on a phone.

export function removeQuestion(
  person: Person,
  isRival: boolean,
  page: number,
  ui: ViewContext,
): Screen {
  const { t, buttonId } = ui;
  const yes = { id: buttonId('remove', person.id), label: t('tournament.remove') };
  const words = lines(
    t('tournament.askRemove', { player: nameOf(person) }),
    isRival && t('tournament.removingCosts'),
  );
  return question(words, yes, page, ui);
}

export function cancelQuestion(
  { phase }: Tournament,
  page: number | undefined,
  ui: ViewContext,
): Screen {
  const { t, buttonId } = ui;
  const yes = { id: buttonId('cancel-yes'), label: t('tournament.callOff') };
  return question(
    t(phase === 'lobby' ? 'tournament.askCloseLobby' : 'tournament.askCallOff'),
    yes,
    page,
    ui,
  );
}

export function withdrawQuestion(ui: ViewContext): Screen {
  const { t, buttonId } = ui;
  const yes = { id: buttonId('withdraw'), label: t('tournament.button.withdraw') };
  return question(t('tournament.askWithdraw'), yes, undefined, ui);
}

/** Back leads to the page of players that it was asked from, if any. */
function question(
  words: string,
  yes: Button,
  page: number | undefined,
  { t, buttonId }: ViewContext,
): Screen {
  const id = page === undefined ? buttonId('stay') : buttonId('players', page);
  return {
    accent: accents.live,
    blocks: [
      words,
      [
        { ...yes, style: 'danger' },
        { id, label: t('button.back') },
      ],
    ],
  };
}
