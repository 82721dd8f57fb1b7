import { monitorEventLoopDelay } from 'node:perf_hooks';
import { chooseMove } from '../src/games/connect4/engine/choose-move.ts';
import type { Solver } from '../src/games/connect4/engine/solver.ts';
import type { Level } from '../src/games/connect4/levels.ts';
import { positionAfter } from '../src/games/connect4/rules.ts';
import { EngineClient } from '../src/games/connect4/worker/client.ts';
import { loadSolver } from '../src/games/connect4/worker/load.ts';
import {
  beginner,
  type Player,
  playOut,
  randomPlayer,
  scoreOf,
} from '../test/games/connect4/engine/players.ts';
import { silent } from '../test/support/bots.ts';
import { seeded } from '../test/support/seeded.ts';
import { progress } from './support/progress.ts';
import { percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const GAMES = { easy: 1000, replies: 1000, reviews: 200 };

const random = seeded(1);
let shared: Solver | undefined;
const solver = (): Solver => {
  shared ??= loadSolver();
  return shared;
};
const level =
  (name: Level): Player =>
  (moves) =>
    chooseMove(solver(), moves, name, random);

/** In ms. The CPU time includes the worker's, and is the one to trust on a busy machine. */
class Times {
  readonly elapsed: number[] = [];
  private readonly cpu: number[] = [];

  async of<T>(work: () => Promise<T>): Promise<T> {
    const [start, cpuStart] = [performance.now(), process.cpuUsage()];
    const result = await work();
    const { user, system } = process.cpuUsage(cpuStart);
    this.elapsed.push(performance.now() - start);
    this.cpu.push((user + system) / 1000);
    return result;
  }

  row(measure: string, percent: number): Row {
    const both = [this.elapsed, this.cpu].map((times) => percentile(times, percent));
    return { measure, figures: both.map((ms) => `${figure(ms, ms < 10 ? 1 : 0)} ms`) };
  }

  rowUnderASecond(measure: string, percent: number): Row {
    const isMet = percentile(this.elapsed, percent) < 1000;
    return { ...this.row(measure, percent), target: { text: 'under 1 s', isMet } };
  }
}

interface Rung {
  readonly name: Level;
  readonly against: Level;
  readonly games: number;
  readonly least: number;
  readonly most?: number;
}

/** Each level against one below it, with the share of the points that it should get. */
const LADDER: readonly Rung[] = [
  { name: 'medium', against: 'easy', games: 1000, least: 70 },
  { name: 'tricky', against: 'medium', games: 1000, least: 65, most: 85 },
  { name: 'hard', against: 'tricky', games: 1000, least: 65, most: 85 },
  { name: 'hard', against: 'medium', games: 200, least: 70 },
  { name: 'perfect', against: 'hard', games: 200, least: 70 },
];

function strength(): Row[] {
  const percent = (score: number) => [`${figure(score, 1)}%`];
  const easy = 100 * scoreOf(level('easy'), beginner(random), GAMES.easy);
  const ladder = LADDER.map(({ name, against, games, least, most }): Row => {
    progress(`Playing ${name} against ${against}`);
    const score = 100 * scoreOf(level(name), level(against), games);
    const text = most ? `${least} to ${most}%` : `${least}% or more`;
    const target = { text, isMet: score >= least && score <= (most ?? 100) };
    return { measure: `Score of ${name} against ${against}`, figures: percent(score), target };
  });
  const target = { text: 'under 50%', isMet: easy < 50 };
  return [
    { measure: 'Score of easy against a beginner', figures: percent(easy), target },
    ...ladder,
  ];
}

/** Whether the column wins as soon, or loses as late, as any other. */
function isBest(moves: string, column: number): boolean {
  if (positionAfter(moves + column).outcome) return true;
  return !solver().scoresAtLeast(moves + column, 1 - solver().score(moves));
}

/** Perfect thinks longest. It takes over after up to eight random moves, so it is often lost. */
async function replies(engine: EngineClient): Promise<{ times: Row[]; best: Row }> {
  const opponents = [randomPlayer(random), beginner(random), level('easy'), level('medium')];
  const times = new Times();
  const played: [moves: string, column: number][] = [];
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  for (let game = 0; game < GAMES.replies; game++) {
    if (game % 100 === 0) progress(`Timing replies in game ${game + 1}`);
    const opponent = opponents[game % opponents.length] as Player;
    const side = random() < 0.5 ? 0 : 1;
    let moves = '';
    while (!positionAfter(moves).outcome) {
      if (moves.length < game % 9) moves += randomPlayer(random)(moves);
      else if (moves.length % 2 !== side) moves += opponent(moves);
      else {
        const column = await times.of(() => engine.chooseMove(moves, 'perfect'));
        played.push([moves, column]);
        moves += column;
      }
    }
  }
  stalls.disable();
  progress('Checking the replies');
  const best = played.filter(([moves, column]) => isBest(moves, column)).length;
  return {
    times: [
      times.row('Reply, median', 50),
      times.rowUnderASecond('Reply, p99', 99),
      times.row('Reply, slowest', 100),
      {
        measure: "Delay of the bot's own thread meanwhile, p99",
        figures: [`${figure(stalls.percentile(99) / 1e6, 1)} ms`],
      },
    ],
    best: {
      measure: "Perfect's replies that have the best score",
      figures: [`${figure(best)} of ${figure(played.length)}`],
    },
  };
}

async function reviews(engine: EngineClient): Promise<Row[]> {
  progress('Timing reviews');
  const times = new Times();
  for (let game = 0; game < GAMES.reviews; game++) {
    const moves = playOut(level('medium'), level('medium'));
    await times.of(() => engine.review(moves));
  }
  return [
    times.rowUnderASecond('Review with its GIF, median', 50),
    times.row('Review with its GIF, p99', 99),
  ];
}

export async function computer(): Promise<string> {
  const engine = new EngineClient(silent);
  const scores = strength();
  const { times, best } = await replies(engine);
  times.push(...(await reviews(engine)));
  await engine.close();
  const tables = [table(['Figure'], [...scores, best]), table(['Elapsed', 'CPU'], times)];
  return `## The computer\n\n${tables.join('\n\n')}`;
}
