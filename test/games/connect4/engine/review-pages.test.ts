import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../../src/base/package-path.ts';
import { ReviewPages } from '../../../../src/games/connect4/review/pages.ts';
import { EngineClient } from '../../../../src/games/connect4/worker/client.ts';
import { translatorFor } from '../../../../src/ui/translator.ts';
import { silent } from '../../../support/bots.ts';

const MOVES = '445336554233226676';

test('60 people who read every page of one review at once cost no more than one', async () => {
  async function tasksFor(readers: number) {
    let tasks = 0;
    const engine = new EngineClient(silent, () =>
      new Worker(packagePath('dist/src/games/connect4/worker/worker.js')).on(
        'message',
        () => tasks++,
      ),
    );
    onTestFinished(() => engine.close());
    const read = async () => {
      const review = await engine.review(MOVES);
      const names = { red: 'Ada', black: 'Ben' };
      const game = { gameId: '1', moves: MOVES, given: 0, notation: MOVES, names, review };
      const pages = new ReviewPages(engine, game, {
        ...translatorFor(),
        draw: ({ fallback }) => fallback,
      });
      const ofMistakes = review.mistakes.flatMap((mistake) => [
        pages.mistake(mistake),
        pages.tryAgain(mistake, 4),
        pages.why(mistake),
        pages.line(mistake, 1),
      ]);
      return Promise.all([pages.summary(false), pages.story(), ...ofMistakes]);
    };
    await Promise.all(Array.from({ length: readers }, read));
    return tasks;
  }
  const forOne = await tasksFor(1);
  expect(forOne).toBeGreaterThan(5);
  expect(await tasksFor(60)).toBe(forOne);
});
