import { ENGLISH } from '../../src/ui/catalogues.ts';
import { launchBrowser } from '../../test/support/browser.ts';
import type { Defer } from '../../test/support/scratch.ts';
import type { Fours } from '../bot/fours.ts';
import { LATENCY_MS } from '../bot/servers.ts';
import { GENTLE } from '../bot/trials.ts';
import { withCleanUp } from '../support/clean-up.ts';
import { progress } from '../support/progress.ts';
import { median, percentile } from '../support/statistics.ts';
import { figure, type Row, table } from '../support/table.ts';
import { startLinkedMatch, startWithPage } from './bot.ts';
import { MANY, timeChat, timePairs, timeWatchers, WATCHED } from './crowds.ts';
import { timeTaps, weighFirstLoads } from './in-browser.ts';
import { measureMemory, OPEN } from './memory.ts';

const inMs = (ms: number) => `${figure(ms, 1)} ms`;

export async function page(): Promise<string> {
  const rows = [...(await withCleanUp(speedRows)), ...(await memoryRows())];
  return [
    '## The board page',
    `Pages are on loopback. Each request to Discord has ${LATENCY_MS} ms added.`,
    table(['Figure'], rows),
  ].join('\n\n');
}

async function speedRows(defer: Defer): Promise<Row[]> {
  const bot = await startWithPage(defer);
  progress('Timing chat');
  const chatMs = median(await timeChat(bot));
  progress('Timing taps and weighing first loads in Chromium');
  const { frames, toOpponent, bytes } = await withCleanUp((here) => inChromium(here, bot));
  // Not sooner, since a new process scans the store often, and Redis counts that.
  progress('Timing watchers');
  const { times, commands } = await timeWatchers(bot);
  progress('Timing many games');
  const { gentle, many } = await timePairs(defer, bot);

  const slowest = Math.max(...frames);
  const [heaviest = ENGLISH] = [...bytes].toSorted(([, a], [, b]) => b - a)[0] ?? [];
  return [
    {
      measure: `A tap to your own chip falling, slowest of ${frames.length}`,
      figures: [`frame ${slowest}`],
      target: { text: 'the next frame', isMet: slowest === 1 },
    },
    { measure: "Chat's click to board, median", figures: [inMs(chatMs)] },
    besideChat("A tap to the opponent's page in Chromium, median", toOpponent, chatMs),
    besideChat(`The same between bare sockets, ${GENTLE.perSecond} moves/s`, gentle, chatMs),
    ...reachRows(`${figure(WATCHED.watchers)} watchers, ${WATCHED.perSecond} moves/s`, times),
    ...reachRows(`${MANY.games} games on two pages each, ${MANY.perSecond} moves/s`, many),
    { measure: 'Redis commands a move, 1 watcher', figures: [figure(commands.alone, 1)] },
    {
      measure: `Redis commands a move, ${figure(WATCHED.watchers)} watchers`,
      figures: [figure(commands.crowded, 1)],
      // Timers make a game's count vary by a few commands.
      target: { text: 'under 0.5 more', isMet: commands.crowded - commands.alone < 0.5 },
    },
    loadRow('First load, English', bytes.get(ENGLISH) ?? Number.NaN),
    loadRow(`First load, the heaviest language (${heaviest})`, bytes.get(heaviest) ?? Number.NaN),
  ];
}

async function inChromium(defer: Defer, bot: Fours) {
  const browser = await launchBrowser();
  defer(() => browser.close());
  const { links } = await startLinkedMatch(bot);
  const bytes = await weighFirstLoads(defer, browser, links.red);
  return { bytes, ...(await timeTaps(defer, browser, links)) };
}

function besideChat(measure: string, times: number[], chatMs: number): Row {
  const ratio = median(times) / chatMs;
  return {
    measure,
    figures: [`${inMs(median(times))}, ratio ${figure(ratio, 2)}`],
    target: { text: 'ratio under 0.5', isMet: ratio < 0.5 },
  };
}

function reachRows(load: string, times: number[]): Row[] {
  const p99 = percentile(times, 99);
  return [
    { measure: `${load}: to all, p50`, figures: [inMs(median(times))] },
    {
      measure: `${load}: to all, p99`,
      figures: [inMs(p99)],
      target: { text: '250 ms or less', isMet: p99 <= 250 },
    },
  ];
}

function loadRow(measure: string, bytes: number): Row {
  const target = { text: 'under 60,000 B', isMet: bytes < 60_000 };
  return { measure, figures: [`${figure(bytes)} B`], target };
}

async function memoryRows(): Promise<Row[]> {
  if (process.platform !== 'linux') return [{ measure: 'Peak memory', figures: ['needs Linux'] }];
  progress('Measuring memory');
  const { pagesAlone, withSolver } = await withCleanUp(measureMemory);
  const row = (measure: string, megabytes: number): Row => ({
    measure,
    figures: [`${megabytes} MB`],
    target: { text: 'under 256 MB', isMet: megabytes < 256 },
  });
  return [
    row(`Peak memory, ${OPEN.pages} pages playing`, pagesAlone),
    row('The same, with the perfect computer and reviews', withSolver),
  ];
}
