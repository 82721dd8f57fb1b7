// The pages of a review that need more of the engine than the game's analysis.

import type { Screen } from '../../../ui/screen.ts';
import type { Phrase, Ui } from '../../../ui/text.ts';
import type { Colour } from '../../two-player/colour.ts';
import type { Cell } from '../rules.ts';
import type { EngineClient } from '../worker/client.ts';
import {
  type Explanation,
  type Mistake,
  marksOf,
  moverOf,
  movesBefore,
  movesThrough,
} from './analysis.ts';
import { chooseLesson } from './lesson.ts';
import { loserOf } from './result.ts';
import type { Story } from './story.ts';
import { storyInWords } from './story-words.ts';
import { linePage } from './views/line.ts';
import { mistakePage, tryAgainPage, whyPage } from './views/mistake.ts';
import { type Drawing, pageOf, type ReviewedGame } from './views/parts.ts';
import { storyAsLesson, storyPage } from './views/story.ts';
import { type Lesson, lessonToTry, sharedSummary, summaryPage } from './views/summary.ts';
import { answerInWords } from './words.ts';

export class ReviewPages {
  constructor(
    private readonly engine: EngineClient,
    private readonly game: ReviewedGame,
    private readonly ui: Ui,
  ) {}

  /** `reader` is the colour that its reader played, if any. */
  async summary(mayShare: boolean, reader?: Colour): Promise<Screen> {
    return summaryPage(this.game, await this.lesson(reader), mayShare, this.ui);
  }

  /** It has the game's lesson, whoever shares it. */
  async shared(by: Phrase): Promise<Screen> {
    const { game, ui } = this;
    const { moves, names } = game;
    const lesson = chooseLesson(game.review, loserOf(game));
    if (typeof lesson === 'object') {
      const answer = answerInWords(moves, lesson, (await this.explain(lesson)).reason, names);
      return sharedSummary(game, by, { move: lesson.move, answer }, ui);
    }
    const story = await this.tell();
    const answer = story ? storyInWords(moves, story, names) : [];
    return sharedSummary(game, by, { move: story?.holdOut?.move, answer }, ui);
  }

  async mistake(mistake: Mistake): Promise<Screen> {
    return mistakePage(this.game, mistake, await this.drawMove(mistake), this.ui);
  }

  async why(mistake: Mistake): Promise<Screen> {
    const values = await this.engine.columnValues(movesBefore(this.game.moves, mistake));
    const explanation = await this.explain(mistake);
    const drawing = await this.drawMove(mistake, marksOf(explanation.reason));
    return whyPage(this.game, mistake, { ...explanation, values, drawing }, this.ui);
  }

  /** With no column guessed yet, it only sets the task. */
  async tryAgain(mistake: Mistake, column?: number): Promise<Screen> {
    const values = await this.engine.columnValues(movesBefore(this.game.moves, mistake));
    const guess = column ? { column, isBetter: mistake.better.includes(column) } : undefined;
    return tryAgainPage(this.game, mistake, values, guess, this.ui);
  }

  /** Undefined if nobody lost. */
  async story(): Promise<Screen | undefined> {
    const story = await this.tell();
    return story && storyPage(this.game, story, await this.drawStory(story), this.ui);
  }

  /** The move of the story that could have held out longer. */
  async holdOut(): Promise<Mistake | undefined> {
    return (await this.tell())?.holdOut;
  }

  /** Undefined where there is no line. A step past its end shows the end. */
  async line(of: Mistake | 'story', step: number): Promise<Screen | undefined> {
    const line = (await (of === 'story' ? this.tell() : this.explain(of)))?.line;
    const page = of === 'story' ? of : pageOf(this.game, of);
    return line && linePage(this.game, page, line, Math.min(step, line.columns.length), this.ui);
  }

  private async lesson(reader?: Colour): Promise<Lesson | undefined> {
    const { game, ui } = this;
    const lesson = chooseLesson(game.review, loserOf(game), reader);
    const story = lesson === 'story' ? await this.tell() : undefined;
    const mistake = lesson === 'story' ? story?.holdOut : lesson;
    if (mistake)
      return lessonToTry(
        game,
        mistake,
        await this.drawMove(mistake),
        moverOf(mistake) === reader,
        ui,
      );
    if (!story) return undefined;
    return {
      blocks: storyAsLesson(game, story, await this.drawStory(story), ui),
      move: game.moves.length,
    };
  }

  private explain(mistake: Mistake): Promise<Explanation> {
    return this.engine.explain(movesThrough(this.game.moves, mistake), mistake);
  }

  private async tell(): Promise<Story | undefined> {
    const { moves, given, review } = this.game;
    const loser = loserOf(this.game);
    return loser && this.engine.story({ moves, given, loser, turningPoint: review.turningPoint });
  }

  private drawMove(mistake: Mistake, marks: readonly Cell[] = []): Promise<Drawing> {
    return this.draw(movesThrough(this.game.moves, mistake), marks, true);
  }

  private drawStory({ shown, marks }: Story): Promise<Drawing> {
    return this.draw(shown, marks, false);
  }

  private async draw(moves: string, marks: readonly Cell[], hasCross: boolean): Promise<Drawing> {
    return { moves, marks, hasCross, gif: await this.engine.picture(moves, marks, hasCross) };
  }
}
