import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import { GifReader } from 'omggif';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../../src/base/package-path.ts';
import { CELLS_PATH, drawReplay } from '../../../../src/games/connect4/review/pictures/replay.ts';
import { boardSprites } from '../../../../src/games/connect4/sprites.ts';
import {
  EngineClient,
  EngineUnavailable,
  QUEUE_LIMITS,
} from '../../../../src/games/connect4/worker/client.ts';
import { silent } from '../../../support/bots.ts';

const LATE = '44176245553746755457124163773333';

function open() {
  const workers: Worker[] = [];
  const engine = new EngineClient(silent, () => {
    workers.push(new Worker(packagePath('dist/src/games/connect4/worker/worker.js')));
    return workers.at(-1) as Worker;
  });
  onTestFinished(() => engine.close());
  return { engine, workers };
}

test('no worker runs until one is needed, and then only one', async () => {
  const { engine, workers } = open();
  expect(workers).toHaveLength(0);
  expect(await engine.chooseMove('121212', 'perfect')).toBe(1);
  expect(await engine.hint('121212')).toEqual({ column: 1, value: 1, inMoves: 1 });
  expect(workers).toHaveLength(1);
});

test('a move goes before the reviews that wait, even when their queue is full', async () => {
  const { engine } = open();
  const order: string[] = [];
  const reviews = Array.from({ length: QUEUE_LIMITS.reviews + 1 }, (_, given) =>
    engine.review('4', given).then(() => order.push('review')),
  );
  const refused = expect(engine.review('44')).rejects.toThrow(EngineUnavailable);
  await Promise.all([
    ...reviews,
    refused,
    engine.chooseMove('', 'easy').then(() => order.push('move')),
  ]);
  expect(order.indexOf('move')).toBe(1);
  // A refusal is not remembered.
  expect(await engine.review('44')).toMatchObject({ mistakes: [] });
});

test('a game is judged in slices, behind all other work, to the mistakes of its review', async () => {
  const { engine } = open();
  const game = '445336554233226676';
  const order: string[] = [];
  const [judgement, review] = await Promise.all([
    engine.judgeGame(game, 3).finally(() => order.push('judgement')),
    engine.review(game, 3).finally(() => order.push('review')),
    engine.chooseMove('', 'easy').finally(() => order.push('move')),
  ]);
  expect(order).toEqual(['move', 'review', 'judgement']);
  expect(judgement.mistakes.length).toBeGreaterThan(2);
  expect(review.mistakes).toMatchObject(
    judgement.mistakes.map(({ move, better }) => ({ move, better })),
  );
});

test('a judged game names the kind of each mistake, and what was better', async () => {
  expect(await open().engine.judgeGame('1212131')).toEqual({
    mistakes: [
      { move: 1, kind: 'opening', better: [4] },
      { move: 6, kind: 'missedBlock', better: [1] },
    ],
  });
});

test('all who ask for one review, or one of its pages, share one piece of work', async () => {
  const { engine } = open();
  const ask = () => [engine.review(LATE), engine.columnValues(LATE), engine.picture(LATE, [])];
  const answers = Array.from({ length: 60 }, ask).flat();
  expect(engine.queueLength).toBe(3);
  await Promise.all(answers);
  const again = ask();
  expect(engine.queueLength).toBe(0);
  expect(new Set(await Promise.all([...answers, ...again])).size).toBe(3);
});

test('a worker that dies is replaced, and the waiting work goes on', async () => {
  const { engine, workers } = open();
  const lost = expect(engine.chooseMove('', 'easy')).rejects.toThrow(EngineUnavailable);
  const waiting = engine.chooseMove('121212', 'medium');
  await workers[0]?.terminate();
  await lost;
  expect(await waiting).toBe(1);
  expect(workers).toHaveLength(2);
});

test('the replay has a frame for each move, and draws chips where they fell', () => {
  const gif = new GifReader(drawReplay('1212121'));
  expect(gif.numFrames()).toBe(8);
  const pixels = new Uint8Array(gif.width * gif.height * 4);
  const cell = gif.width / 7;
  const nearCentre = (column: number, row: number) => {
    const at = ((7.5 - row) * cell * gif.width + (column - 0.5) * cell + 23) * 4;
    return Buffer.from(pixels.slice(at, at + 3)).toString('hex');
  };
  for (let frame = 0; frame <= 3; frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  expect([nearCentre(1, 1), nearCentre(2, 1), nearCentre(1, 2)]).toEqual([
    'ff4b42',
    '15161a',
    'ff4b42',
  ]);
});

test('`npm run sprites` has drawn a replay cell for every sprite of the board', () => {
  const { pixelsByName } = JSON.parse(gunzipSync(readFileSync(CELLS_PATH)).toString());
  expect(Object.keys(pixelsByName)).toEqual(boardSprites.map(({ name }) => name));
});
