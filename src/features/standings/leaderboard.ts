import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { scopeOf } from '../../play/place.ts';
import { rankings } from '../../records/keys.ts';
import type { Leaderboard } from '../../records/leaderboard.ts';
import { type Ranked, readRankingPage } from '../../records/ranking-page.ts';
import { gamesToSettle, isProvisional, type Rating } from '../../records/rating.ts';
import { lines, small } from '../../ui/markdown.ts';
import { nameOf, showName } from '../../ui/person.ts';
import { accents, type Button, type Screen } from '../../ui/screen.ts';
import { pager } from './pager.ts';

/** What stands under a leaderboard. */
type Footer = (hasPlayers: boolean) => { notes?: string; buttons: Button[] };

/** Pages count from 1. */
export async function leaderboardPage(
  { by, place, publicUi }: Interaction,
  board: Leaderboard,
  wantedPage: number,
  services: Services,
  footer?: Footer,
): Promise<Screen> {
  const { t, say } = publicUi;
  const scope = scopeOf(place);
  const { page, pages, leaders, viewer, own } = await readRankingPage(services, {
    scope,
    ranking: board.ranking ?? rankings.leaders(scope, board.name),
    kind: board.kind,
    keyOf: (userId) => board.keyOf(scope, userId),
    page: wantedPage,
    viewerId: by.id,
  });

  // Not a markdown list, which some clients would number from 1 on every page.
  const row = ({ place: number, value }: Ranked<{ name: string }>): string =>
    `\`#${number}\` ${t('tally.row', { player: showName(value.name), score: board.scoreInWords(value) })}`;
  const ratingOf = (ranked?: Ranked<{ name: string }>): Rating | undefined =>
    ranked && board.rated?.ratingOf(ranked.value);
  const ratings = [...leaders, viewer].flatMap((ranked) => ratingOf(ranked) ?? []);
  const ownRating = ratingOf(viewer);
  const missing = ownRating ? gamesToSettle(ownRating, board.rated?.isAgainstPeople) : 0;
  const { notes, buttons = [] } = footer?.(leaders.length > 0) ?? {};
  return {
    accent: accents.live,
    blocks: [
      lines(`## ${say(board.title)}`, ...leaders.map(row)),
      lines(
        viewer
          ? t('leaderboard.yourPlace', { row: row(viewer) })
          : say(board.noPlace(nameOf(by), own)),
        missing > 0 && board.rated && t(board.rated.toSettle, { n: missing }),
        ratings.some(isProvisional) && small(t('leaderboard.provisional')),
        notes,
        pages > 1 && small(t('leaderboard.page', { page, pages })),
      ),
      pager(board.name, page, pages, publicUi),
      buttons,
    ],
  };
}
