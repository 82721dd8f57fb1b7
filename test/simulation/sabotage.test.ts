import { readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { messageOf } from '../../src/base/message-of.ts';
import { packagePath } from '../../src/base/package-path.ts';
import { bundle } from '../support/bundle.ts';
import type { simulate } from './simulate.ts';

/** By safeguard, the seed that last showed it missing. `npm run test:pin` writes them. */
const PINS_PATH = packagePath('test', 'simulation', 'sabotage-seeds.json');
const pins: Record<string, number> = JSON.parse(readFileSync(PINS_PATH, 'utf8'));
const SEEDS_TO_HUNT = 20;

function notePin(name: string, seed: number) {
  if (process.env.npm_lifecycle_event !== 'test:pin') {
    console.warn(`Seed ${seed} now shows the lack of ${name}. Run "npm run test:pin".`);
    return;
  }
  pins[name] = seed;
  writeFileSync(PINS_PATH, `${JSON.stringify(pins, undefined, 2)}\n`);
}

/** The simulation, built with one piece of the source replaced. */
async function sabotaged(file: string, safeguard: string, instead: string) {
  const path = packagePath('src', file);
  const source = await readFile(path, 'utf8');
  expect(source).toContain(safeguard);
  const entry = packagePath('test', 'simulation', 'simulate.ts');
  const built = await bundle(entry, safeguard, { [path]: source.replace(safeguard, instead) });
  return (await import(pathToFileURL(built).href)).simulate as typeof simulate;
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
    change: ['scheduler/sweeper.ts', 'this.agenda.note(hint, time.now());', ''],
    caught: /missed its own deadline/,
    actions: 0,
  },
  {
    name: 'the look for other processes',
    change: ['scheduler/presence.ts', 'return isUnheard', 'return false'],
    caught: /was not taken over/,
    actions: 0,
  },
  {
    name: "the search after a gap in others' hints",
    change: ['scheduler/sweeper.ts', 'this.hasGap = true;', ''],
    caught: /was not taken over/,
    actions: 0,
  },
  {
    name: "the hints of another process's commits",
    change: ['store/peers.ts', 'this.hints.tell(message.hint)', 'void 0'],
    caught: /was not taken over/,
    actions: 0,
  },
  {
    name: "a knockout's check that a slot is being played",
    change: [
      'features/tournaments/formats/knockout.ts',
      'busy.has(one) || busy.has(other)',
      'false',
    ],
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
])(
  'the simulation fails without $name',
  async ({ name, change, caught, firstSeed = 1, actions }) => {
    const broken = await sabotaged(...(change as [string, string, string]));
    const failure = new RegExp(`^Seed \\d+.*(${caught.source})`);
    const hunt = Array.from({ length: SEEDS_TO_HUNT }, (_, at) => firstSeed + 2 * at);
    const outcomes: string[] = [];
    for (const seed of new Set([pins[name] ?? firstSeed, ...hunt])) {
      const outcome = await broken(seed, actions).then(() => `Seed ${seed} passed`, messageOf);
      outcomes.push(outcome);
      if (!failure.test(outcome)) continue;
      if (seed !== pins[name]) notePin(name, seed);
      break;
    }
    expect(outcomes).toContainEqual(expect.stringMatching(failure));
  },
  180_000,
);
