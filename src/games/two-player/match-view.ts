import type { ViewContext } from '../../play/game.ts';
import { countdown, countdownAndClock, lines, link, small } from '../../ui/markdown.ts';
import { isUser, nameOf, showName, userIds } from '../../ui/person.ts';
import { accents, type Button, note, type Screen } from '../../ui/screen.ts';
import { type Colour, colourToMove } from './colour.ts';
import { nextLevelAfter } from './next-game.ts';
import { type Standing, standingOf } from './standing.ts';
import {
  type BoardGame,
  dueAt,
  isAtStake,
  isUntimed,
  type Match,
  resultOf,
  seriesAfter,
  timeFor,
} from './state.ts';
import {
  legInWords,
  newsInWords,
  noReminders,
  resultInWords,
  seatMention,
  seatName,
  seriesInWords,
} from './words.ts';

/** Follows a rematch's verb, to ask for a harder computer. */
export const NEXT_LEVEL = 'next-level';

/** The parts of a match's message that are one game's own. */
export interface BoardView {
  readonly board: string;
  /** Shown under whose turn it is, while the game goes on. */
  readonly advice?: string;
  /** Small print, shown under the players' names. */
  readonly history?: string;
  readonly buttons: readonly Button[][];
}

export function matchView(game: BoardGame, match: Match, own: BoardView, ui: ViewContext): Screen {
  const { t, say } = ui;
  const result = resultOf(game, match);
  const toMove = colourToMove(match.moves);
  const seat = (colour: Colour): string =>
    `${ui.draw(game.chip(colour))} ${say(seatMention(match, colour))}`;
  // Two lines either way, so that the buttons stay put in a chat that is scrolled up too.
  const turn = isUser(match[toMove])
    ? [t('match.yourTurn', { player: seat(toMove) }), clocks(game, match, ui)]
    : [seat(toMove), t('match.thinking')];
  const [headline, ...rest] = result
    ? [
        say(resultInWords(game, match, result, seatMention)),
        ratings(match, ui),
        ...newsInWords(game, match).map(say),
      ]
    : [...turn, own.advice, noReminders(match, ui)];
  const [status, details] = [`**${headline}**`, lines(...rest)];
  const series =
    legInWords(game, match) ??
    (match.series &&
      seriesInWords(seatName(match, 'red'), seatName(match, 'black'), seriesAfter(game, match)));
  return {
    accent: result ? accents.over : accents.live,
    mentions: userIds([match.red, match.black]),
    blocks: [
      lines(
        t('match.versus', { red: seat('red'), black: seat('black') }),
        match.tournament && tournamentLine(match.tournament, ui),
        series && small(say(series)),
        match.isAssisted && small(t('match.assisted')),
        own.history,
      ),
      // A chat keeps to its bottom edge, so what grows goes above the board, and no button moves.
      // On a phone the button takes nearly half the width from all the text beside it.
      ...(ui.openPage
        ? [{ text: status, button: ui.openPage }, ...(details ? [details] : [])]
        : [lines(status, details)]),
      own.board,
      ...own.buttons.map((row) =>
        row.flatMap((button) => (button === ui.rematch ? whatNext(game, match, ui) : button)),
      ),
    ],
  };
}

function tournamentLine(
  { url, name, isFinal }: NonNullable<Match['tournament']>,
  { t }: ViewContext,
): string {
  // A name stays outside the link, where Discord would show its escapes.
  const parts = [
    isFinal && `**${t('tournament.round.final')}**`,
    name && showName(name),
    link(t('tournament.name'), url),
  ];
  return small(`🏆 ${parts.filter(Boolean).join(' · ')}`);
}

/** Takes Rematch's place. A tournament says who plays next, so there the button is a way to stop. */
function whatNext(game: BoardGame, match: Match, ui: ViewContext): Button | Button[] {
  const { tournament, forfeit } = match;
  const { t, rematch } = ui;
  if (standingOf(game, match)?.type === 'goesOn') return [];
  if (nextLevelAfter(game, match)) {
    const id = ui.rematchId(NEXT_LEVEL);
    return [
      { id, label: t('match.nextLevel'), style: 'success' },
      { ...rematch, style: 'secondary' },
    ];
  }
  if (!tournament) return rematch;
  const { exit } = tournament;
  if (!exit || forfeit?.how === 'cancelled') return [];
  return { id: exit.buttonId, label: t(`tournament.button.${exit.type}`) };
}

/** Discord counts the running clock down by itself, and the other stands still, so neither needs an edit. */
function clocks(game: BoardGame, match: Match, { t, draw }: ViewContext): string {
  const deadline = dueAt(match);
  if (isUntimed(match)) return t('match.untimed');
  if (!match.isBlitz) return t('match.due', { when: countdownAndClock(deadline, match.isDaily) });
  const banks = (['red', 'black'] as const)
    .filter((colour) => isUser(match[colour]))
    .map((colour) => `${draw(game.chip(colour))} ${minutesAndSeconds(timeFor(match, colour))}`);
  return [...banks, t('match.due', { when: countdown(deadline) })].join(' · ');
}

function minutesAndSeconds(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
}

export function resignButton({ t, buttonId }: ViewContext): Button {
  return { id: buttonId('resign'), label: t('match.resign') };
}

/** `after` is how its match would then stand. */
export function resignQuestion(
  match: Match,
  colour: Colour,
  after: Standing | undefined,
  { t, buttonId }: ViewContext,
): Screen {
  const { isAssisted, tournament } = match;
  const stakes = isAssisted ? 'assisted' : 'counts';
  const early = match.games ? 'stopsMatch' : 'early';
  const question = lines(
    t(`match.askResign.${isAtStake(match, colour) || tournament ? stakes : early}`),
    after?.type === 'goesOn' && t('match.goesOn', { number: after.next }),
  );
  return note(question, [
    { id: buttonId('resign-yes'), label: t('match.resign'), style: 'danger' },
    { id: buttonId('resign-no'), label: t('match.keepPlaying') },
  ]);
}

function ratings(match: Match, { t, ratings: news }: ViewContext): string | undefined {
  const { forfeit, isFriendly, level } = match;
  if (forfeit?.isUnchecked && !isFriendly && !level && isAtStake(match, forfeit.by))
    return small(t('match.ratingUnchecked'));
  if (!news) return undefined;
  if (!Array.isArray(news))
    return small(
      t(news.isShort ? 'match.ratingShort' : 'match.ratingCapped', { limit: news.dailyCap }),
    );
  const changes = [match.red, match.black].map((player, seat) => {
    const own = news[seat];
    if (!own || !isUser(player)) return undefined;
    const rating = `${own.rating}${own.isProvisional ? '?' : ''}`;
    return t('match.rating', { player: nameOf(player), rating, change: own.change });
  });
  const hasProvisional = news.some(({ isProvisional }) => isProvisional);
  return lines(...changes, hasProvisional && small(t('match.ratingProvisional')));
}
