// A game's lessons all at once, for a screen that has the solver at hand and no pages to turn.

import { type Text, text } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import type { Solver } from '../engine/solver.ts';
import { analyse } from './analyse.ts';
import { type Line, movesThrough } from './analysis.ts';
import { explain } from './explain.ts';
import { chooseLesson } from './lesson.ts';
import { isDecided } from './result.ts';
import { tellStory } from './story.ts';
import { storyInWords } from './story-words.ts';
import { answerInWords, type Names } from './words.ts';

export interface FinishedGame {
  readonly moves: string;
  readonly given: number;
  /** Absent for a tie. */
  readonly loser?: Colour;
}

export interface Brief {
  /** It gives nothing away. */
  readonly title: Text;
  /** The position that it is about. */
  readonly moves: string;
  readonly sentences: readonly Text[];
  readonly line?: Line;
}

/** The game's lesson, and what decided the game. */
export function briefsOf(solver: Solver, game: FinishedGame, names: Names): Brief[] {
  const { moves, given, loser } = game;
  const analysis = analyse(solver, moves, given);
  const lesson = chooseLesson(analysis, loser);
  const briefs: Brief[] = [];
  if (typeof lesson === 'object') {
    const through = movesThrough(moves, lesson);
    const { reason, line } = explain(solver, through, lesson);
    const sentences = answerInWords(moves, lesson, reason, names);
    briefs.push({
      title: text('review.lesson', { move: lesson.move }),
      moves: through,
      sentences,
      line,
    });
  }
  if (loser && (lesson === 'story' || isDecided(moves, analysis, loser))) {
    const story = tellStory(solver, { moves, given, loser, turningPoint: analysis.turningPoint });
    const sentences = storyInWords(moves, story, names);
    const shown = story.shown.slice(0, moves.length);
    briefs.push({ title: text('review.story.title'), moves: shown, sentences, line: story.line });
  }
  return briefs;
}
