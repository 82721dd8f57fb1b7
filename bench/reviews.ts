import { analyse } from '../src/games/connect4/review/analyse.ts';
import type { Mistake } from '../src/games/connect4/review/analysis.ts';
import { loadSolver } from '../src/games/connect4/worker/load.ts';
import { puzzleReasons } from './puzzle-reasons.ts';
import { GAMES, playGames } from './support/games.ts';
import { progress } from './support/progress.ts';
import { median, percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

function explanationOf({ reason, losesIn, line }: Mistake): string {
  if (losesIn) return 'A much sooner loss';
  if (reason) return `\`${reason.type}\``;
  return line ? 'Only the line' : 'Neither';
}

function reasonRows(mistakes: readonly string[], lessons: readonly string[]): Row[] {
  const count = (all: readonly string[], name: string) => all.filter((one) => one === name).length;
  const share = (all: readonly string[], name: string) =>
    `${figure(count(all, name))} (${figure((100 * count(all, name)) / all.length, 1)}%)`;
  return [...new Set([...mistakes, 'Neither'])]
    .sort((a, b) => count(mistakes, b) - count(mistakes, a))
    .map((name) => ({
      measure: name,
      figures: [share(mistakes, name), share(lessons, name)],
      target: name === 'Neither' ? { text: 'none', isMet: !mistakes.includes(name) } : undefined,
    }));
}

function timeRows(times: readonly number[]): Row[] {
  const target = { text: 'under 1 s', isMet: median(times) < 1000 };
  return [
    { measure: 'Analysis, median', figures: [`${figure(median(times))} ms`], target },
    { measure: 'Analysis, p99', figures: [`${figure(percentile(times, 99))} ms`] },
  ];
}

export async function reviews(): Promise<string> {
  progress(`Reviewing ${GAMES} games`);
  const solver = loadSolver();
  const times: number[] = [];
  const analyses = playGames().map((moves) => {
    // An empty table, so that no game gains from the one before.
    solver.clear();
    const start = process.cpuUsage();
    const analysis = analyse(solver, moves);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
    return analysis;
  });
  const mistakes = analyses.flatMap((analysis) => analysis.mistakes.map(explanationOf));
  const lessons = analyses.flatMap(({ lesson }) => (lesson ? explanationOf(lesson) : []));
  const columns = [`Of ${figure(mistakes.length)} mistakes`, `Of ${lessons.length} lessons`];
  const reasons = table(columns, reasonRows(mistakes, lessons));
  return `## Reviews\n\n${reasons}\n\n${table(['CPU time'], timeRows(times))}\n\n${puzzleReasons()}`;
}
