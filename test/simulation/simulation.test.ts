import { describe, expect, test } from 'vitest';
import { storeContract } from '../store/contract.ts';
import { MemoryStore } from './memory-store.ts';
import { simulate } from './simulate.ts';

describe("the simulation's store", () => {
  storeContract(async () => new MemoryStore());
});

const DAY = ['moves', 'rounds', 'results', 'forfeits', 'reminders'];
const MATCHES = ['next games', 'matches decided', 'paired challenges'];
const NIGHT = [...DAY, 'blitz moves', 'table clicks', 'tournament games'];

test.each([
  { seed: 1, happenings: DAY },
  { seed: 2, happenings: [...NIGHT, 'pairs', 'rulings'] },
  { seed: 3, happenings: [...DAY, ...MATCHES] },
  { seed: 12, happenings: [...NIGHT, 'league games'] },
])(
  'the promise holds for seed $seed, in games that get somewhere',
  async ({ seed, happenings }) => {
    expect(Object.keys(await simulate(seed))).toEqual(expect.arrayContaining(happenings));
  },
);

test('a seed plays the same way every time', async () => {
  expect(await simulate(6, 500)).toEqual(await simulate(6, 500));
});
