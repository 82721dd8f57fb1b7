import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { bundle } from '../support/bundle.ts';
import { simulate } from './simulate.ts';

/** It has the page and pub/sub. With no crowd only the scripted game is played, so the pin lasts. */
const SEED = 1;

test('the crowd plays on the page too', async () => {
  const seen = await simulate(SEED, 500);
  const scripted = await simulate(SEED, 0);
  expect(seen['page moves']).toBeGreaterThan(scripted['page moves'] ?? Infinity);
});

test.each([
  {
    name: 'the proof that a turn was sent to its page',
    file: 'web/live/presence.ts',
    safeguard: '!game.rules.people.waitsFor(game.state).some(isUser)',
    instead: 'isWatchedByMover(game, when.now)',
    caught: /cost \d+ ms of its bank/,
  },
  {
    name: 'the second try at a failed read',
    file: 'play/watchers.ts',
    safeguard: 'hasFailed = true;',
    instead: '',
    caught: /A page of \d+ does not show the truth/,
  },
  {
    name: 'a bank that runs on when chat catches up',
    file: 'web/live/leases.ts',
    safeguard: 'isSent ? withTurnSent(games.display, game, sent.at) : game',
    instead: 'game',
    caught: /gained \d+ ms/,
  },
  {
    name: 'the choice of what a page is told',
    file: 'web/live/snapshots.ts',
    safeguard: '{ name: person.name }',
    instead: 'person',
    caught: /was sent a secret/,
  },
])('the simulation fails without $name', async ({ name, file, safeguard, instead, caught }) => {
  const path = packagePath('src', file);
  const source = await readFile(path, 'utf8');
  expect(source).toContain(safeguard);
  const built = await bundle(packagePath('test', 'simulation', 'simulate.ts'), name, {
    [path]: source.replace(safeguard, instead),
  });
  const broken: typeof simulate = (await import(pathToFileURL(built).href)).simulate;
  await expect(broken(SEED, 0)).rejects.toThrow(caught);
});
