import { commandButtonId } from '../../../ui/button-id.ts';
import { countdown, lines, small } from '../../../ui/markdown.ts';
import { nameOf } from '../../../ui/person.ts';
import { drawRatingChart } from '../../../ui/pictures/rating-chart.ts';
import { accents, type Block, type Button, type Screen } from '../../../ui/screen.ts';
import type { Phrase, Ui } from '../../../ui/text.ts';
import { computerName } from '../../two-player/words.ts';
import { chipSprite } from '../sprites.ts';
import type { PastGame } from './past-game.ts';

/** Each game takes three of a message's 40 components. */
const PAGE_SIZE = 8;

export function pastGamesButton(userId: string, label: string, page = 0): Button {
  return { id: commandButtonId('games', 'past', userId, page), label };
}

export function pastGamesView(
  userId: string,
  player: Phrase,
  games: readonly PastGame[],
  wanted: number,
  ui: Ui,
): Screen {
  const { t } = ui;
  if (games.length === 0) return { accent: accents.live, blocks: [t('history.none', { player })] };
  const pages = Math.ceil(games.length / PAGE_SIZE);
  const page = Math.min(wanted, pages - 1);
  return {
    accent: accents.live,
    blocks: [
      `### ${t('history.title', { player })}`,
      ...games.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((game) => entry(game, ui)),
      pages > 1 ? small(t('leaderboard.page', { page: page + 1, pages })) : '',
      [
        ...(page > 0 ? [pastGamesButton(userId, t('button.previous'), page - 1)] : []),
        ...(page < pages - 1 ? [pastGamesButton(userId, t('button.next'), page + 1)] : []),
      ],
    ],
  };
}

function entry(
  { id, at, colour, opponent, level, result, notation, rating, change = 0 }: PastGame,
  { t, draw }: Ui,
): Block {
  const when = countdown(at);
  const words = t(`history.${result}`, {
    opponent: level ? computerName(level) : nameOf(opponent),
  });
  return {
    text: lines(
      // Once the game has expired, its review calls the players by their colours.
      colour ? `${draw(chipSprite(colour))} ${words}` : words,
      small(
        rating === undefined
          ? t('history.unrated', { when })
          : t('history.rated', { when, rating, change }),
      ),
    ),
    button: {
      id: commandButtonId('connect4', 'review', id, notation),
      label: t('connect4.button.review'),
    },
  };
}

/** Nothing until there is a rated game. */
export function ratingChart(games: readonly PastGame[], { t }: Ui): Block[] {
  const ratings = ratingsOver(games);
  const [first] = ratings;
  if (first === undefined) return [];
  const altText = t('stats.chart', {
    n: ratings.length - 1,
    first,
    last: ratings.at(-1) ?? first,
    low: Math.min(...ratings),
    high: Math.max(...ratings),
  });
  const chart = {
    fileName: 'rating.gif',
    data: drawRatingChart(ratings),
    altText,
    fallback: altText,
  };
  return [small(t('stats.chartTitle')), chart];
}

/** Oldest first, from the rating before the first rated game. */
function ratingsOver(games: readonly PastGame[]): number[] {
  const rated = games.filter(({ rating }) => rating !== undefined).toReversed();
  const [first] = rated;
  return first
    ? [(first.rating ?? 0) - (first.change ?? 0), ...rated.map(({ rating = 0 }) => rating)]
    : [];
}
