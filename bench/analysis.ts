// Times the analysis page's own worker in Chromium. Alone: npm run build && npx tsx bench/analysis.ts [games]

import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { packagePath } from '../src/base/package-path.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../src/games/connect4/rules.ts';
import { launchBrowser } from '../test/support/browser.ts';
import { GAMES, playGames } from './support/games.ts';
import { progress } from './support/progress.ts';
import { percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

/** Milliseconds from asking about a position until every column has a value, and then a score. */
interface Timing {
  readonly valuesMs: number;
  readonly exactMs: number;
}

/**
 * Runs in the page. Each game has a new worker, so it gains nothing from the one before. Its moves
 * are played in one by one, so no later position is in the table. The download is not timed.
 */
const TIME_GAME = `async (script, positions) => {
  const worker = new Worker(script);
  const time = ({ moves, replies }) => new Promise((resolve, reject) => {
    const start = performance.now();
    let valuesMs;
    worker.onerror = reject;
    worker.onmessage = ({ data }) => {
      if (data === 'failed') return reject(new Error('The engine did not start'));
      if (!replies.every((reply) => data.has(reply))) return;
      valuesMs ??= performance.now() - start;
      if (replies.every((reply) => data.get(reply).score !== undefined))
        resolve({ valuesMs, exactMs: performance.now() - start });
    };
    worker.postMessage({ moves, line: moves });
  });
  await time({ moves: '', replies: [] });
  const timings = [];
  for (const position of positions) timings.push(await time(position));
  worker.terminate();
  return timings;
}`;

function positionsOf(game: string): { moves: string; replies: string[] }[] {
  return Array.from({ length: game.length }, (_, ply) => {
    const moves = game.slice(0, ply);
    const open = COLUMN_NUMBERS.filter((column) => !isFull(positionAfter(moves), column));
    return { moves, replies: open.map((column) => moves + column) };
  });
}

async function timeGames(games: readonly string[]): Promise<Timing[]> {
  const files = readdirSync(packagePath('dist', 'web'));
  const script = files.find((file) => /^worker-.*\.js$/.test(file));
  const browser = await launchBrowser();
  const server = createServer(({ url }, response) => {
    const file = files.find((name) => url === `/${name}`);
    response.setHeader('content-type', file ? 'text/javascript' : 'text/html');
    response.end(file && readFileSync(packagePath('dist', 'web', file)));
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    const timings: Timing[] = [];
    for (const game of games) {
      const call = `(${TIME_GAME})(...${JSON.stringify([script, positionsOf(game)])})`;
      timings.push(...(await page.evaluate<Timing[]>(call)));
    }
    return timings;
  } finally {
    await browser.close();
    server.close();
  }
}

export async function analysis(games = GAMES): Promise<string> {
  progress(`Analysing ${games} games in Chromium`);
  const timings = await timeGames(playGames(games));
  const values = timings.map(({ valuesMs }) => valuesMs);
  const exact = timings.map(({ exactMs }) => exactMs);
  const row = (measure: string, percent: number, limitMs?: number): Row => ({
    measure,
    figures: [values, exact].map((times) => `${figure(percentile(times, percent), 1)} ms`),
    target: limitMs
      ? { text: `exact under ${figure(limitMs)} ms`, isMet: percentile(exact, percent) < limitMs }
      : undefined,
  });
  const rows = [row('Median', 50, 50), row('p90', 90), row('p99', 99, 2000), row('Slowest', 100)];
  const measured =
    `All seven columns of ${figure(timings.length)} positions, in Chromium, by the clock. ` +
    `They are from ${games} games between the easy and medium levels, each played into a new worker.`;
  return `## Analysis\n\n${measured}\n\n${table(['Win, draw or loss', 'Exact'], rows)}`;
}
