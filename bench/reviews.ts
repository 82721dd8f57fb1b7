import { chooseMove } from '../src/games/connect4/engine/choose-move.ts';
import type { Level } from '../src/games/connect4/levels.ts';
import { analyse } from '../src/games/connect4/review/analyse.ts';
import { movesThrough, type Reason } from '../src/games/connect4/review/analysis.ts';
import { explain } from '../src/games/connect4/review/explain.ts';
import { chooseLesson } from '../src/games/connect4/review/lesson.ts';
import { loserOf } from '../src/games/connect4/review/result.ts';
import { tellStory } from '../src/games/connect4/review/story.ts';
import { loadSolver } from '../src/games/connect4/worker/load.ts';
import type { Colour } from '../src/games/two-player/colour.ts';
import { playOut } from '../test/games/connect4/engine/players.ts';
import { isTrue, isTrueStory } from '../test/games/connect4/engine/proofs.ts';
import { seeded } from '../test/support/seeded.ts';
import { puzzleReasons } from './puzzle-reasons.ts';
import { GAMES, playGames } from './support/games.ts';
import { progress } from './support/progress.ts';
import { median, percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const LOSSES = 50;
/** These name no threat that is on the board, or soon will be. */
const VAGUE: readonly Reason['type'][] = ['fewerFours', 'farFour'];
/** These name one that may take up to 8 moves to appear. */
const LATER: readonly Reason['type'][] = ['oddRow', 'evenRow', 'lastingThreat'];

interface Explained {
  readonly type: Reason['type'];
  readonly isLesson: boolean;
  readonly isProved: boolean;
}

function timed<T>(times: number[], work: () => T): T {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  times.push((user + system) / 1000);
  return result;
}

function share<T>(all: readonly T[], counts: (one: T) => unknown): string {
  const n = all.filter(counts).length;
  return `${figure(n)} (${figure((100 * n) / all.length, 1)}%)`;
}

function reasonTable(mistakes: readonly Explained[]): string {
  const lessons = mistakes.filter(({ isLesson }) => isLesson);
  const row = (measure: string, counts: (one: Explained) => boolean, least?: number): Row => ({
    measure,
    figures: [share(mistakes, counts), share(lessons, counts)],
    target: least
      ? {
          text: `${least}%`,
          isMet: 100 * mistakes.filter(counts).length >= least * mistakes.length,
        }
      : undefined,
  });
  const count = (type: string) => mistakes.filter((one) => one.type === type).length;
  const types = [...new Set(mistakes.map(({ type }) => type))].sort((a, b) => count(b) - count(a));
  return table(
    [`Of ${figure(mistakes.length)} mistakes`, `Of ${lessons.length} lessons`],
    [
      ...types.map((type) => row(`\`${type}\``, (one) => one.type === type)),
      row('Concrete', ({ type }) => !VAGUE.includes(type), 75),
      row(
        'Concrete, and one move or one attack away',
        ({ type }) => ![...VAGUE, ...LATER].includes(type),
      ),
      row("Passes the tests' own proof", ({ isProved }) => isProved, 100),
    ],
  );
}

function timeRows(name: string, times: readonly number[]): Row[] {
  const target = { text: 'under 1 s', isMet: median(times) < 1000 };
  return [
    { measure: `${name}, median`, figures: [`${figure(median(times))} ms`], target },
    { measure: `${name}, p99`, figures: [`${figure(percentile(times, 99))} ms`] },
  ];
}

function ordinaryGames(games: readonly string[]): string {
  progress(`Reviewing ${games.length} games`);
  const solver = loadSolver();
  const [finding, explaining]: [number[], number[]] = [[], []];
  const mistakes = games.flatMap((moves) => {
    // An empty table, so that no game gains from the one before.
    solver.clear();
    const analysis = timed(finding, () => analyse(solver, moves));
    const lesson = chooseLesson(analysis, loserOf({ moves, given: 0 }));
    return analysis.mistakes.map((mistake): Explained => {
      const through = movesThrough(moves, mistake);
      const explanation = timed(explaining, () => explain(solver, through, mistake));
      const isProved = isTrue(solver, through, explanation);
      return { type: explanation.reason.type, isLesson: mistake === lesson, isProved };
    });
  });
  const times = [...timeRows("A game's mistakes", finding), ...timeRows('One reason', explaining)];
  return `${reasonTable(mistakes)}\n\n${table(['CPU time'], times)}`;
}

/** The reasons were designed on the first games, so these are the fairer test. */
function otherGames(games: readonly string[]): string {
  progress(`Reviewing ${games.length} more`);
  const solver = loadSolver();
  const types = games.flatMap((moves) =>
    analyse(solver, moves).mistakes.map(
      (mistake) => explain(solver, movesThrough(moves, mistake), mistake).reason.type,
    ),
  );
  const figures = [share(types, (type) => !VAGUE.includes(type))];
  return table([`Of ${figure(types.length)} other mistakes`], [{ measure: 'Concrete', figures }]);
}

/** Games are played until `hard` has lost enough of them with this colour. */
function lossesAs(loser: Colour, count: number, times: number[]) {
  const [solver, random] = [loadSolver(), seeded(2)];
  const player = (level: Level) => (moves: string) => chooseMove(solver, moves, level, random);
  const [hard, perfect] = [player('hard'), player('perfect')];
  const losses = [];
  while (losses.length < count) {
    const moves = loser === 'red' ? playOut(hard, perfect) : playOut(perfect, hard);
    if (loserOf({ moves, given: 0 }) !== loser) continue;
    solver.clear();
    const analysis = analyse(solver, moves);
    const lost = { moves, given: 0, loser, turningPoint: analysis.turningPoint };
    const story = timed(times, () => tellStory(solver, lost));
    const lesson = chooseLesson(analysis, loser, loser);
    losses.push({ lesson, story, isProved: isTrueStory(solver, lost, story) });
  }
  return losses;
}

function lossesToPerfect(count: number): string {
  progress(`Losing ${count} games to perfect with each colour`);
  const times: number[] = [];
  const sides = [lossesAs('red', count, times), lossesAs('black', count, times)];
  type Loss = (typeof sides)[number][number];
  const row = (measure: string, counts: (loss: Loss) => unknown, isNeeded = false): Row => ({
    measure,
    figures: sides.map((losses) => share(losses, counts)),
    target: isNeeded ? { text: 'all', isMet: sides.flat().every(counts) } : undefined,
  });
  const rows = [
    row('Has a lesson', ({ lesson }) => lesson, true),
    row('The lesson is a mistake', ({ lesson }) => typeof lesson === 'object'),
    row('Names the threat, and where it was built', ({ story }) => story.decider, true),
    row('Ends in zugzwang', ({ story }) => story.decider?.type === 'zugzwang'),
    row('Names a move that held out longer', ({ story }) => story.holdOut),
    row("Passes the tests' own proof", ({ isProved }) => isProved, true),
  ];
  return `${table(['Going first', 'Going second'], rows)}\n\n${table(['CPU time'], timeRows('One story', times))}`;
}

export async function reviews(): Promise<string> {
  const games = playGames(2 * GAMES);
  const parts = [ordinaryGames(games.slice(0, GAMES)), otherGames(games.slice(GAMES))];
  return ['## Reviews', ...parts, lossesToPerfect(LOSSES), puzzleReasons()].join('\n\n');
}
