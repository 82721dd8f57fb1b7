import { paceInWords } from '../../games/two-player/words.ts';
import type { ViewContext } from '../../play/game.ts';
import { countdownAndClock, lines, small } from '../../ui/markdown.ts';
import { FORGOTTEN, mention, nameOf, userIds } from '../../ui/person.ts';
import { accents, type Block, type Button, type Picture, type Screen } from '../../ui/screen.ts';
import { listed, type Phrase, type Text, text, type Ui } from '../../ui/text.ts';
import { drawBracket } from './bracket-picture.ts';
import { formatOf } from './formats/index.ts';
import { championsOf } from './lifecycle.ts';
import { playerRows } from './players-view.ts';
import { isOver, MAX_ENTRANTS, type Pair, type Tournament } from './state.ts';
import { titleOf } from './words.ts';

/** More would push the buttons off a phone. "Players" has everyone. */
const ROWS_SHOWN = 10;
const SHARERS_SHOWN = 4;
const MEDALS = ['🥇', '🥈', '🥉'];

/** One message: the lobby, then the standings, then the podium. */
export function view(game: Text, tournament: Tournament, ui: ViewContext): Screen {
  const { t } = ui;
  const { phase, terms, minutes, organiser, threadId } = tournament;
  const format = formatOf(tournament);
  const heading = lines(
    `### ${ui.say(titleOf(tournament, game))}`,
    small(
      t(format.isTimed ? 'tournament.termsTimed' : 'tournament.terms', {
        pace: paceInWords(terms),
        minutes,
        organiser: nameOf(organiser),
      }),
    ),
  );
  if (phase === 'cancelled' || phase === 'expired') {
    return { accent: accents.over, blocks: [heading, t(`tournament.${phase}`)] };
  }
  const isWaiting = phase === 'lobby' || phase === 'starting';
  const slots = isWaiting ? undefined : format.bracket?.(tournament);
  return {
    accent: isOver(tournament) ? accents.won : accents.live,
    mentions: userIds(championsOf(tournament).slice(0, SHARERS_SHOWN)),
    blocks: [
      ui.openPage ? { text: heading, button: ui.openPage } : heading,
      lines(
        status(tournament, ui),
        threadId && t('tournament.thread', { thread: `<#${threadId}>` }),
      ),
      ...(slots ? bracket(tournament, slots, ui) : [firstRows(tournament, ui)]),
      ...buttons(tournament, ui),
    ],
  };
}

function status(tournament: Tournament, ui: Ui): string {
  const { t, say } = ui;
  const { phase, isScheduled, entrants, dueAt, podium = [] } = tournament;
  const format = formatOf(tournament);
  const when = countdownAndClock(dueAt, phase === 'lobby' && isScheduled);
  if (phase === 'lobby') {
    return lines(
      t(`tournament.rules.${format.name}`),
      t(isScheduled ? 'tournament.startsAt' : 'tournament.waiting', { when }),
      `**${t('tournament.entered', { n: entrants.length, limit: MAX_ENTRANTS })}**`,
    );
  }
  if (phase === 'starting') return t('tournament.starting');
  if (phase === 'closing') return t('tournament.closing');
  if (phase === 'playing')
    return format.isTimed ? t('tournament.endsAt', { when }) : t('tournament.underWay');
  const champions = championsOf(tournament);
  if (champions.length === 0) return t('tournament.noChampion');
  const name = (seed: number): string =>
    format.bracket ? seeded(tournament, seed, ui) : nameAt(tournament, seed, ui);
  return lines(
    `## ${t('tournament.champion', { n: champions.length, players: some(champions.map(mention)) })}`,
    ...podium.map(
      (seeds, place) => seeds.length > 0 && `${MEDALS[place]} ${say(some(seeds.map(name)))}`,
    ),
  );
}

/** In a short arena, dozens may share a place. */
function some(names: readonly Phrase[]): Phrase {
  const more = names.length - SHARERS_SHOWN;
  const rest = more > 0 ? [text('tournament.others', { n: more })] : [];
  return listed([...names.slice(0, SHARERS_SHOWN), ...rest], 'and');
}

function nameAt({ entrants }: Tournament, seed: number, { say }: Ui): string {
  return say(nameOf(entrants[seed]?.person ?? FORGOTTEN));
}

function seeded(tournament: Tournament, seed: number, ui: Ui): string {
  return `\`#${seed + 1}\` ${nameAt(tournament, seed, ui)}`;
}

function firstRows(tournament: Tournament, ui: Ui): string {
  const rows = playerRows(tournament, ui).map(({ row }) => row);
  // The newest first in a long lobby, so that whoever presses Join sees their own name.
  const isLongLobby = tournament.phase === 'lobby' && rows.length > ROWS_SHOWN;
  return shortList(isLongLobby ? rows.toReversed() : rows, ui);
}

function shortList(rows: readonly string[], { t }: Ui): string {
  const more = rows.length - ROWS_SHOWN;
  return lines(...rows.slice(0, ROWS_SHOWN), more > 0 && small(t('tournament.more', { n: more })));
}

/** The picture has only seeds, so the text beside it gives their names. */
function bracket(tournament: Tournament, slots: (number | undefined)[], ui: Ui): Block[] {
  const { t } = ui;
  const { entrants, pairings } = tournament;
  const bestSeed = ({ red, black }: Pair): number => Math.min(red, black);
  const games = pairings
    .toSorted((a, b) => bestSeed(a) - bestSeed(b))
    .map(({ red, black }) =>
      t('match.versus', { red: seeded(tournament, red, ui), black: seeded(tournament, black, ui) }),
    );
  const standings = formatOf(tournament).standings(tournament);
  const left = standings.filter((entrant) => !entrant.isBeaten && !entrant.left);
  const picture: Picture = {
    fileName: `bracket-${entrants.length - left.length}.gif`,
    data: drawBracket(slots, entrants.length),
    altText: t('tournament.bracket', {
      n: entrants.length,
      left: listed(
        left.map(({ place }) => place),
        'commas',
      ),
    }),
  };
  return [picture, shortList(games, ui)];
}

function buttons(tournament: Tournament, { t, buttonId, moveDown }: ViewContext): Button[][] {
  const { phase } = tournament;
  const join: Button = { id: buttonId('join'), label: t('button.join'), style: 'success' };
  const players: Button = { id: buttonId('players', 0), label: t('tournament.players') };
  if (phase === 'finished') return [[players]];
  if (phase === 'lobby') {
    return [
      [join, { id: buttonId('leave'), label: t('button.leave') }, players],
      [
        { id: buttonId('start'), label: t('button.start'), style: 'primary' },
        { id: buttonId('cancel'), label: t('button.cancel') },
        moveDown,
      ],
    ];
  }
  if (phase === 'closing') return [[players, moveDown]];
  if (formatOf(tournament).isTimed)
    return [
      [join, { id: buttonId('pause'), label: t('tournament.button.pause') }],
      [players, moveDown],
    ];
  return [
    [players, { id: buttonId('ask-withdraw'), label: t('tournament.button.withdraw') }, moveDown],
  ];
}
