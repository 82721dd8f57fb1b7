import type { ViewContext } from '../../play/game.ts';
import { lines, small } from '../../ui/markdown.ts';
import { accents, type Screen } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';
import { scoreInWords } from './marks.ts';
import { pageButtons } from './players-view.ts';
import { isForfeit, outcomeOf, pointsIn } from './results.ts';
import { pairingRow } from './rounds-view.ts';
import type { Pairing, Result, Tournament } from './state.ts';
import { nameAt, rulingInWords } from './words.ts';

/** With the longest names, nine games fill a message, and a ruling takes the room of two more. */
const PAGE_ROOM = 9;
const RULING_ROOM = 2;

type Listed = Pairing | Result;

function pagesOf({ results, pairings, phase }: Tournament): Listed[][] {
  const games = [...results, ...(phase === 'cancelled' ? [] : pairings)];
  const pages: Listed[][] = [[]];
  let room = PAGE_ROOM;
  for (const game of games.sort((a, b) => b.number - a.number)) {
    const size = game.ruling ? 1 + RULING_ROOM : 1;
    if (size > room) {
      pages.push([]);
      room = PAGE_ROOM;
    }
    room -= size;
    pages.at(-1)?.push(game);
  }
  return pages;
}

function gameRow(tournament: Tournament, game: Listed, { t, say }: Ui): string {
  const [red, black] = [say(nameAt(tournament, game.red)), say(nameAt(tournament, game.black))];
  const players = t('match.versus', { red, black });
  if (!('winner' in game)) return t('tournament.game.live', { players });
  if (outcomeOf(game) === 'void') return t('tournament.game.void', { players });
  const score = scoreInWords(pointsIn(game, game.red), pointsIn(game, game.black));
  const result = `${red} **${score}** ${black}`;
  return isForfeit(game) ? t('tournament.game.forfeit', { result }) : result;
}

/** Every game with its number, the latest first, in private. */
export function gamesView(
  tournament: Tournament,
  wanted: number,
  mayOrganise: boolean,
  ui: ViewContext,
): Screen {
  const { t, say } = ui;
  const { results, slots } = tournament;
  const pages = pagesOf(tournament);
  const page = Math.min(wanted, pages.length - 1);
  const rows = (pages[page] ?? []).map((game) => {
    const { number, slot = 0, red, black, ruling } = game;
    const hasSettled =
      slots[slot] !== undefined &&
      ruling?.decision !== 'replay' &&
      results.findLast((each) => each.slot === slot) === game;
    return lines(
      `\`${number || '–'}\` ${gameRow(tournament, game, ui)}`,
      ruling && small(say(rulingInWords(tournament, game, ruling))),
      hasSettled && small(pairingRow(tournament, slot, [red, black], ui)),
    );
  });
  return {
    accent: accents.live,
    blocks: [
      lines(
        `### ${t('tournament.button.games')}`,
        pages.length > 1 && small(t('leaderboard.page', { page: page + 1, pages: pages.length })),
      ),
      rows.length > 0 ? lines(...rows) : t('tournament.noGames'),
      mayOrganise && rows.length > 0 ? small(t('ruling.hint')) : '',
      pageButtons('games', page, pages.length, ui),
    ],
  };
}
