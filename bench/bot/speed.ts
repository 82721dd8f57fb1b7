import { withCleanUp } from '../support/clean-up.ts';
import { progress } from '../support/progress.ts';
import { figure, type Row, table } from '../support/table.ts';
import type { Cost } from './cost.ts';
import { startFours } from './fours.ts';
import { installPeer, startPeer } from './peer.ts';
import { LATENCY_MS } from './servers.ts';
import { GAMES, GENTLE, RUSH, runTrials } from './trials.ts';

type Results = Awaited<ReturnType<typeof runTrials>>;

/** Fours beside discord-gamecord, one after the other. */
export async function speed(): Promise<string> {
  progress('Installing the peer');
  installPeer();
  progress('Measuring Fours');
  const fours = await withCleanUp(async (defer) => runTrials(await startFours(defer, GAMES)));
  progress('Measuring the peer');
  const peer = await withCleanUp(async (defer) => runTrials(await startPeer(defer, GAMES)));
  return [
    `${GAMES} games, with ${LATENCY_MS} ms added to each request.`,
    table([fours.name, peer.name, 'Ratio'], rowsOf(fours, peer)),
  ].join('\n\n');
}

function rowsOf(fours: Results, peer: Results): Row[] {
  const both = (show: (results: Results) => string) => [show(fours), show(peer)];
  const delay = fours.gentle.medianMs / peer.gentle.medianMs;
  const rate = fours.flatOut.perSecond / peer.flatOut.perSecond;
  return [
    {
      measure: 'Requests to Discord for a move',
      figures: both(({ gentle }) => figure(gentle.requests, 2)),
      target: { text: '1', isMet: fours.gentle.requests === 1 },
    },
    {
      measure: 'Click to board, median',
      figures: [...both(({ gentle }) => `${figure(gentle.medianMs, 1)} ms`), figure(delay, 2)],
      target: { text: 'ratio 0.55 or less', isMet: delay <= 0.55 },
    },
    {
      measure: 'Moves a second, one process',
      figures: [...both(({ flatOut }) => figure(flatOut.perSecond)), figure(rate, 1)],
      target: { text: 'ratio 20 or more', isMet: rate >= 20 },
    },
    {
      measure: `Time to answer at ${RUSH.perSecond} clicks/s, p99`,
      figures: both(({ rush }) => `${figure(rush.p99Ms)} ms`),
      target: { text: 'under 150 ms', isMet: fours.rush.p99Ms < 150 },
    },
    {
      measure: 'Of those clicks, shown as moves',
      figures: both(({ rush }) => `${figure(rush.moves)} of ${figure(rush.clicks)}`),
    },
    cpuRow(`CPU a move at ${GENTLE.perSecond} moves/s`, fours.gentle, peer.gentle),
    cpuRow('CPU a move, flat out', fours.flatOut, peer.flatOut, 0.5),
  ];
}

function cpuRow(measure: string, fours: Cost, peer: Cost, most?: number): Row {
  const ratio = (fours.botCpuMs + fours.redisCpuMs) / peer.botCpuMs;
  return {
    measure,
    figures: [cpuOf(fours), cpuOf(peer), figure(ratio, 2)],
    target: most ? { text: `ratio ${most} or less`, isMet: ratio <= most } : undefined,
  };
}

function cpuOf({ botCpuMs, redisCpuMs }: Cost): string {
  const own = `${figure(botCpuMs, 2)} ms`;
  return redisCpuMs > 0 ? `${own} + ${figure(redisCpuMs, 2)} in Redis` : own;
}
