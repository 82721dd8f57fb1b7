import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { storeContract } from '../store/contract.ts';
import { MemoryStore } from './memory-store.ts';
import { simulate } from './simulate.ts';

describe("the simulation's store", () => {
  storeContract(async () => new MemoryStore());
});

const DAY = ['moves', 'rounds', 'results', 'forfeits', 'reminders'];
const NIGHT = [...DAY, 'blitz moves', 'table clicks', 'tournament games'];

test.each([
  { seed: 1, happenings: DAY },
  { seed: 2, happenings: NIGHT },
  { seed: 3, happenings: DAY },
  { seed: 4, happenings: NIGHT },
])(
  'the promise holds for seed $seed, in games that get somewhere',
  async ({ seed, happenings }) => {
    expect(Object.keys(await simulate(seed))).toEqual(expect.arrayContaining(happenings));
  },
);

test('a seed plays the same way every time', async () => {
  expect(await simulate(6, 500)).toEqual(await simulate(6, 500));
});

/** The simulation, built with one piece of the source replaced. */
async function sabotaged(file: string, safeguard: string, instead: string) {
  const path = packagePath('src', file);
  const source = await readFile(path, 'utf8');
  expect(source).toContain(safeguard);
  // A name of its own, or `import` would return an earlier sabotage of the same file.
  const outfile = packagePath('.cache', 'sabotage', `${safeguard.replaceAll(/\W/g, '')}.js`);
  const contents = source.replace(safeguard, instead);
  await build({
    entryPoints: [packagePath('test', 'simulation', 'simulate.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [
      {
        name: 'sabotage',
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, (loaded) =>
            loaded.path === path ? { contents, loader: 'ts' } : undefined,
          ),
      },
    ],
  });
  return (await import(pathToFileURL(outfile).href)).simulate as typeof simulate;
}

test.each([
  {
    name: 'the turn counter',
    change: ['games/two-player/match.ts', 'if (turn !== match.turn) return stale;', ''],
    caught: /nobody asked for/,
  },
  {
    name: 'compare-and-set',
    change: [
      'store/transaction.ts',
      'commit(bucket, transaction)',
      'commit(bucket, { ...transaction, expect: new Map() })',
    ],
    caught: /was lost|miscounted|Finished game/,
  },
  {
    name: 'the repaint of an unconfirmed board',
    change: [
      'discord/boards/chat-state.ts',
      'repaintAt: now + Math.min(',
      'repaintAt: undefined, unused: Math.min(',
    ],
    caught: /does not show the truth|could not be seen|though it could be shown/,
  },
  {
    name: 'the check that the bot was up at the deadline',
    change: ['play/clocks.ts', 'hearing.at(game.place, deadline)', "'up'"],
    caught: /during an outage|gateway was silent/,
  },
  {
    name: 'the heartbeat after a deadline',
    change: ['play/uptime.ts', 'connection.until >= moment', 'true'],
    caught: /gateway was silent/,
  },
  {
    name: 'the check that the board is still there',
    change: ['play/clocks.ts', 'return hasLoser ?', 'return false ?'],
    caught: /could not be seen/,
  },
  {
    name: "a resting process's note of its own wakes",
    change: ['scheduler/sweeper.ts', 'this.agenda.note(bucket, wakeAt);', ''],
    caught: /missed its own deadline/,
    actions: 0,
  },
  {
    name: 'the look for other processes',
    change: ['scheduler/presence.ts', 'return signature !== this.signature', 'return false'],
    caught: /was not taken over/,
    actions: 0,
  },
  {
    name: "a knockout's check that a slot is being played",
    change: ['features/tournaments/formats/knockout.ts', 'pairing.slot === slot', 'false'],
    caught: /in another of its games/,
    firstSeed: 2,
  },
  {
    name: 'the refund of an outage to a blitz bank',
    change: ['play/clocks.ts', 'restarted(game, upSince)', 'game'],
    caught: /its bank/,
    firstSeed: 2,
  },
  {
    name: "a table's long memory of clicks",
    change: ['play/stored-game.ts', 'many: 64', 'many: 3'],
    caught: /did not count/,
    firstSeed: 2,
  },
])('the simulation fails without $name', async ({ change, caught, firstSeed = 1, actions }) => {
  const broken = await sabotaged(...(change as [string, string, string]));
  const run = async () => {
    for (let seed = firstSeed; seed <= 40; seed += 2) await broken(seed, actions);
  };
  await expect(run()).rejects.toThrow(new RegExp(`^Seed \\d+.*(${caught.source})`));
});
