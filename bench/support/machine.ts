import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { figure } from './table.ts';

/** The load average tells a reader whether other work disturbed the run. */
export function describeMachine(): string {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${figure(totalmem() / 2 ** 30)} GiB`;
  const software = `${process.platform} ${process.arch}, Node ${process.versions.node}`;
  return `${hardware}; ${software}; load average ${figure(loadavg()[0] ?? 0, 1)} at the start.`;
}
