import { paceInWords } from '../../games/two-player/words.ts';
import type { ViewContext } from '../../play/game.ts';
import { downloadButton } from '../../records/season-buttons.ts';
import { countdownAndClock, lines, small } from '../../ui/markdown.ts';
import { mention, nameOf, userIds } from '../../ui/person.ts';
import { accents, type Block, type Button, type Picture, type Screen } from '../../ui/screen.ts';
import { listed, type MessageKey, type Phrase, type Text, text, type Ui } from '../../ui/text.ts';
import { drawBracket } from './bracket-picture.ts';
import { crosstableInText } from './crosstable.ts';
import { formatOf, mostPlayersIn } from './formats/index.ts';
import { TIE_BREAKS } from './formats/knockout.ts';
import { championsOf, closingTime } from './lifecycle.ts';
import { CHECK_IN_MINUTES, isCheckingIn, readyIn } from './lobby.ts';
import { roleButtons } from './notices.ts';
import { playerRows } from './players-view.ts';
import { roundsInWords } from './rounds-view.ts';
import { hasBegun, isOver, type Tournament } from './state.ts';
import { nameAt, rulingInWords, SHARERS_SHOWN, seeded, some, titleOf } from './words.ts';

/** More would push the buttons off a phone. "Players" has everyone. */
const ROWS_SHOWN = 10;
const MEDALS = ['🥇', '🥈', '🥉'];
const DAY_MINUTES = 24 * 60;

/** One message: the lobby, then the standings, then the podium. */
export function view(game: Text, tournament: Tournament, ui: ViewContext): Screen {
  const { t, say } = ui;
  const { phase, threadId } = tournament;
  const heading = lines(
    `### ${say(titleOf(tournament, game))}`,
    small(terms(game, tournament, ui)),
  );
  if (phase === 'cancelled' || phase === 'expired') {
    return { accent: accents.over, blocks: [heading, say(whyOff(game, tournament, phase))] };
  }
  return {
    accent: isOver(tournament) ? accents.won : accents.live,
    mentions: userIds(championsOf(tournament).slice(0, SHARERS_SHOWN)),
    blocks: [
      ui.openPage ? { text: heading, button: ui.openPage } : heading,
      lines(
        status(tournament, ui),
        threadId && t('tournament.thread', { thread: `<#${threadId}>` }),
      ),
      ...standings(tournament, ui),
      lastRuling(tournament, ui),
      ...buttons(tournament, ui),
    ],
  };
}

function whyOff(game: Text, tournament: Tournament, phase: 'cancelled' | 'expired'): Text {
  const { expiredBy, isScheduled } = tournament;
  if (expiredBy) return text(`tournament.expiredBy.${expiredBy}`);
  return phase === 'expired' && isScheduled
    ? text('notice.tooFew', { title: titleOf(tournament, game) })
    : text(`tournament.${phase}`);
}

function terms(game: Text, tournament: Tournament, { t, say }: Ui): string {
  const { name, minutes, organiser, isBalanced } = tournament;
  const format = formatOf(tournament);
  const args = { pace: paceInWords(tournament.terms), minutes, organiser: nameOf(organiser) };
  return [
    name && say(titleOf({ format: format.name }, game)),
    t(format.isTimed ? 'tournament.termsTimed' : 'tournament.terms', args),
    isBalanced && t('tournament.balanced'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function lobbyStatus(tournament: Tournament, { t }: Ui): string {
  const { isScheduled, isFarOff, entrants, dueAt, minutes, games = 1 } = tournament;
  const { name, isSelfPaced } = formatOf(tournament);
  const when = countdownAndClock(dueAt, isScheduled || isSelfPaced);
  const isInPairs = name === 'knockout' && games === 2;
  return lines(
    isInPairs
      ? t('tournament.pairs', { n: TIE_BREAKS[games] })
      : t(`tournament.rules.${name}`, { games, days: Math.ceil(minutes / DAY_MINUTES) }),
    t(isScheduled ? 'tournament.startsAt' : 'tournament.waiting', { when }),
    isFarOff && !isSelfPaced && t('tournament.checkInLater', { minutes: CHECK_IN_MINUTES }),
    readyIn(tournament).length < entrants.length &&
      t('tournament.checkInNow', { n: readyIn(tournament).length }),
    `**${t('tournament.entered', { n: entrants.length, limit: mostPlayersIn(tournament) })}**`,
  );
}

function status(tournament: Tournament, ui: Ui): string {
  const { t, say } = ui;
  const { phase, podium = [] } = tournament;
  const format = formatOf(tournament);
  if (phase === 'lobby') return lobbyStatus(tournament, ui);
  if (phase === 'starting' || phase === 'closing') return t(`tournament.${phase}`);
  if (phase === 'playing') {
    const closesAt = closingTime(tournament);
    if (closesAt === undefined) return t('tournament.underWay');
    const when = countdownAndClock(closesAt, format.isSelfPaced);
    return t(format.isSelfPaced ? 'league.closesAt' : 'tournament.endsAt', { when });
  }
  const champions = championsOf(tournament);
  if (champions.length === 0) return t('tournament.noChampion');
  const name = (seed: number): Phrase =>
    format.bracket ? seeded(tournament, seed, ui) : nameAt(tournament, seed);
  return lines(
    `## ${t('tournament.champion', { n: champions.length, players: some(champions.map(mention)) })}`,
    ...podium.map(
      (seeds, place) => seeds.length > 0 && `${MEDALS[place]} ${say(some(seeds.map(name)))}`,
    ),
  );
}

function standings(tournament: Tournament, ui: Ui): Block[] {
  const format = hasBegun(tournament) ? formatOf(tournament) : undefined;
  const bracket = format?.bracket?.(tournament);
  if (bracket) return [picture(tournament, bracket, ui), roundsInWords(tournament, bracket, ui)];
  const rows = playerRows(tournament, ui).map(({ row }) => row);
  if (format?.isSelfPaced)
    return [
      lines(...rows),
      lines(crosstableInText(tournament), small(ui.t('tournament.crosstableKey'))),
    ];
  const more = rows.length - ROWS_SHOWN;
  // The newest first in a long lobby, so that whoever presses Join sees their own name.
  const ordered = tournament.phase === 'lobby' && more > 0 ? rows.toReversed() : rows;
  return [
    lines(...ordered.slice(0, ROWS_SHOWN), more > 0 && small(ui.t('tournament.more', { n: more }))),
  ];
}

function picture(tournament: Tournament, bracket: (number | undefined)[], { t }: Ui): Picture {
  const { entrants } = tournament;
  const left = formatOf(tournament)
    .standings(tournament)
    .filter((entrant) => !entrant.isBeaten && !entrant.left);
  return {
    fileName: `bracket-${entrants.length - left.length}.gif`,
    data: drawBracket(bracket, entrants.length),
    altText: t('tournament.bracket', {
      n: entrants.length,
      left: listed(
        left.map(({ place }) => place),
        'commas',
      ),
    }),
  };
}

/** "Games" has them all. */
function lastRuling(tournament: Tournament, { say }: Ui): string {
  const { results, pairings, lastRuled } = tournament;
  const game = [...pairings, ...results].find(({ number }) => number === lastRuled);
  return game?.ruling ? small(`⚖️ ${say(rulingInWords(tournament, game, game.ruling))}`) : '';
}

function buttons(tournament: Tournament, ui: ViewContext): Button[][] {
  const { t, buttonId, moveDown, gameId } = ui;
  const { phase, entrants } = tournament;
  const button = (label: MessageKey, ...words: (string | number)[]): Button => ({
    id: buttonId(...words),
    label: t(label),
  });
  const join: Button = { ...button('button.join', 'join'), style: 'success' };
  const players = button('tournament.players', 'players', 0);
  if (phase === 'lobby') {
    const isAwaited = isCheckingIn(tournament) && readyIn(tournament).length < entrants.length;
    const checkIn: Button = {
      ...button('tournament.button.checkIn', 'check-in'),
      style: 'success',
    };
    return [
      isAwaited ? [checkIn] : [],
      [join, button('button.leave', 'leave'), players],
      [
        { ...button('button.start', 'start'), style: 'primary' },
        button('button.cancel', 'cancel'),
        moveDown,
      ],
      roleButtons(tournament, ui),
    ];
  }
  const lists = [players, button('tournament.button.games', 'games', 0)];
  if (phase === 'finished') return [[...lists, downloadButton(gameId, ui)]];
  const first: Button[] = [
    { ...button('tournament.button.myGame', 'mine'), style: 'primary' },
    ...lists,
  ];
  if (phase === 'closing') return [first, [moveDown]];
  return formatOf(tournament).isTimed
    ? [first, [join, button('tournament.button.pause', 'pause'), moveDown]]
    : [first, [button('tournament.button.withdraw', 'ask-withdraw'), moveDown]];
}
