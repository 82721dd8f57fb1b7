import { closeSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bigBackup } from '../test/support/big-backup.ts';
import { Child } from '../test/support/child.ts';
import { type Env, MAIN } from '../test/support/fours.ts';
import { RedisServer } from '../test/support/redis-server.ts';
import { startRelay } from '../test/support/relay.ts';
import { type Defer, tempFolder } from '../test/support/scratch.ts';
import { progress } from './support/progress.ts';
import { figure, type Row, table } from './support/table.ts';

const REPORT_AT_EXIT = new URL('support/report-at-exit.js', import.meta.url).href;
const MOST_MB = 256;

async function measure(defer: Defer, name: string, args: string[], env: Env): Promise<Row> {
  const cwd = tempFolder(defer);
  const output = openSync(join(cwd, 'output'), 'w');
  const start = performance.now();
  const command = new Child(process.execPath, ['--import', REPORT_AT_EXIT, MAIN, ...args], {
    cwd,
    env,
    stdio: ['ignore', output, 'pipe'],
  });
  defer(() => command.kill());
  const status = await command.exited.finally(() => closeSync(output));
  if (status !== 0) throw new Error(command.output);
  const [, peakKb, cpuMicroseconds] = await command.printed(/Used (\d+) kB and (\d+) us/);
  const peakMb = (Number(peakKb) * 1024) / 1e6;
  progress(`${name}: ${figure(peakMb)} MB`);
  return {
    measure: name,
    figures: [
      `${figure((performance.now() - start) / 1000, 1)} s`,
      `${figure(Number(cpuMicroseconds) / 1e6, 1)} s`,
      `${figure(peakMb)} MB`,
    ],
    target: { text: `under ${MOST_MB} MB`, isMet: peakMb < MOST_MB },
  };
}

async function inAndOut(defer: Defer, file: string, where: string, env: Env): Promise<Row[]> {
  const size = `${figure(statSync(file).size / 1e6)} MB`;
  return [
    await measure(defer, `Import ${size}, ${where}`, ['import', file], env),
    await measure(defer, 'The same again, with --replace', ['import', file, '--replace'], env),
    await measure(defer, 'Export it', ['export'], env),
  ];
}

export async function backups(defer: Defer): Promise<string> {
  const large = bigBackup(defer, { ratings: 30_000, histories: 3000 });
  const spread = bigBackup(defer, { ratings: 30_000, histories: 3000, servers: 64 });
  const small = bigBackup(defer, { ratings: 250, histories: 250 });
  const rows = [
    ...(await inAndOut(defer, large, 'embedded', { DATA_DIR: tempFolder(defer) })),
    ...(await inAndOut(defer, spread, 'embedded, in 64 servers', { DATA_DIR: tempFolder(defer) })),
    ...(await inAndOut(defer, large, 'Redis', { REDIS_URL: (await RedisServer.start(defer)).url })),
  ];
  const relay = await startRelay(defer, (await RedisServer.start(defer)).port, 50);
  relay.bitsPerSecond = 16e6;
  const where = 'Redis 50 ms away at 16 Mbit/s';
  rows.push(...(await inAndOut(defer, small, where, { REDIS_URL: relay.url })));
  return `## Backups\n\n${table(['Time', 'CPU', 'Peak memory'], rows)}`;
}
