import { lines } from '../../../../ui/markdown.ts';
import type { Block, Button, Screen } from '../../../../ui/screen.ts';
import type { Ui } from '../../../../ui/text.ts';
import { isDecided, loserOf } from '../result.ts';
import type { Story } from '../story.ts';
import { storyInWords } from '../story-words.ts';
import { lineButton } from './line.ts';
import { button, type Drawing, framed, picture, type ReviewedGame } from './parts.ts';

export function storyButtons(game: ReviewedGame, ui: Ui): Button[] {
  const loser = loserOf(game);
  if (!loser || !isDecided(game.moves, game.review, loser)) return [];
  return [button(game, 'review.story.title', ui, 'why', 'story')];
}

export function storyPage(game: ReviewedGame, story: Story, drawing: Drawing, ui: Ui): Screen {
  return framed(`### ${ui.t('review.story.title')}`, picture(drawing, ui), told(game, story, ui), [
    lineButton(game, 'story', ui),
    button(game, 'review.button.summary', ui, 'page', 0),
  ]);
}

/** With no better move to look for, there is nothing to hold back. */
export function storyAsLesson(game: ReviewedGame, story: Story, drawing: Drawing, ui: Ui): Block[] {
  const words = lines(`**${ui.t('review.story.title')}**`, told(game, story, ui));
  return [words, picture(drawing, ui), [lineButton(game, 'story', ui)]];
}

function told({ moves, names }: ReviewedGame, story: Story, { say }: Ui): string {
  return lines(...storyInWords(moves, story, names).map(say));
}
