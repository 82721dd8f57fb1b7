// The pages of a review that need more of the engine than the game's analysis.

import type { Screen } from '../../../ui/screen.ts';
import type { Ui } from '../../../ui/text.ts';
import type { Cell } from '../rules.ts';
import type { EngineClient } from '../worker/client.ts';
import { type Mistake, marksOf, movesBefore, movesThrough } from './analysis.ts';
import {
  type DrawnMistake,
  mistakePage,
  type ReviewedGame,
  summaryPage,
  tryAgainPage,
  whyPage,
} from './view.ts';

export class ReviewPages {
  constructor(
    private readonly engine: EngineClient,
    private readonly game: ReviewedGame,
    private readonly ui: Ui,
  ) {}

  async summary(mayShare: boolean): Promise<Screen> {
    const { lesson } = this.game.review;
    return summaryPage(this.game, lesson && (await this.draw(lesson, [])), mayShare, this.ui);
  }

  async mistake(mistake: Mistake): Promise<Screen> {
    return mistakePage(this.game, await this.draw(mistake, []), this.ui);
  }

  async why(mistake: Mistake): Promise<Screen> {
    const values = await this.engine.columnValues(movesBefore(this.game.moves, mistake));
    return whyPage(this.game, await this.draw(mistake, marksOf(mistake)), values, this.ui);
  }

  /** With no column guessed yet, it only sets the task. */
  async tryAgain(mistake: Mistake, column?: number): Promise<Screen> {
    const earlier = movesBefore(this.game.moves, mistake);
    const values = await this.engine.columnValues(earlier);
    const guess = column ? { column, isBetter: mistake.better.includes(column) } : undefined;
    return tryAgainPage(this.game, mistake, values, guess, this.ui);
  }

  private async draw(mistake: Mistake, marks: readonly Cell[]): Promise<DrawnMistake> {
    const gif = await this.engine.picture(movesThrough(this.game.moves, mistake), marks);
    return { mistake, marks, gif };
  }
}
