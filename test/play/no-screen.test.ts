import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { championsOf } from '../../src/features/tournaments/lifecycle.ts';
import { openLobby } from '../../src/features/tournaments/lobby.ts';
import type { Tournament } from '../../src/features/tournaments/state.ts';
import { connect4 } from '../../src/games/connect4/index.ts';
import { seatComputer, startChallenge } from '../../src/games/two-player/challenge.ts';
import type { Match } from '../../src/games/two-player/state.ts';
import { childId } from '../../src/play/reports.ts';
import type { StoredGame } from '../../src/play/stored-game.ts';
import type { Person } from '../../src/ui/person.ts';
import { ada, ben, cleo } from '../support/contexts.ts';
import { place, startCore, tournament } from './no-screen.ts';

const BLITZ = { turnSeconds: 180, idleSeconds: 600, isBlitz: true };

/** People who act through `submit`, and know of a game only what `watch` tells them. */
async function setUp(thinkers = {}) {
  const { play, time, errors } = await startCore(thinkers);
  let lastId = 1000n;
  const request = (actor: Person) => ({ actor, requestId: `${++lastId}` });

  async function watch<State>(gameId: string) {
    const seen: (StoredGame & { state: State })[] = [];
    play.watch(place.guildId, gameId, (game) => game && seen.push(game as never));
    await new Promise(setImmediate);
    return {
      seen,
      latest: () => seen.at(-1) as StoredGame & { state: State },
      async submit(actor: Person, action: unknown) {
        const outcome = await play.submit({
          ...request(actor),
          scope: place.guildId,
          gameId,
          action,
        });
        await new Promise(setImmediate);
        return outcome;
      },
    };
  }

  /** Each move takes three seconds. */
  async function drop(game: Awaited<ReturnType<typeof watch<Match>>>, columns: string) {
    for (const column of columns) {
      await time.advance(3000);
      const { red, black, turn } = game.latest().state;
      await game.submit(turn % 2 === 0 ? red : black, {
        own: { type: 'drop', turn, column: Number(column) },
      });
    }
  }

  async function start<State>(
    rules: typeof connect4 | typeof tournament,
    begin: (context: never) => unknown,
  ) {
    const opening = request(ada);
    await play.start({ ...opening, place, rules, begin } as never);
    return watch<State>(opening.requestId);
  }

  async function blitz() {
    const game = await start<Match>(connect4, (context) =>
      startChallenge({ ...BLITZ, guest: ben, first: 'me' }, context),
    );
    await game.submit(ben, { answer: 'accept' });
    return game;
  }

  return { time, errors, watch, drop, start, blitz };
}

test('a whole blitz game', async () => {
  const { blitz, drop, errors } = await setUp();
  const game = await blitz();
  const outOfTurn = await game.submit(ben, { own: { type: 'drop', turn: 0, column: 4 } });
  expect(outOfTurn).toMatchObject({ type: 'refused', text: { key: 'match.notYourTurn' } });
  await drop(game, '1212121');
  const positions = new Set(game.seen.map(({ state }) => state.moves));
  expect([...positions]).toEqual([
    undefined,
    '',
    '1',
    '12',
    '121',
    '1212',
    '12121',
    '121212',
    '1212121',
  ]);
  expect(game.latest()).toMatchObject({
    state: { banks: { red: 176_000, black: 177_000 } },
    ratings: [{ change: 242 }, { change: -242 }],
  });
  expect(errors).toEqual([]);
});

test('a timeout', async () => {
  const { blitz, drop, time, errors } = await setUp();
  const game = await blitz();
  await drop(game, '44');
  await time.advance(178_000);
  expect(game.latest().endedAt).toBeUndefined();
  await time.advance(2000);
  expect(game.latest().state.forfeit).toEqual({ by: 'red', how: 'timeout' });
  expect(errors).toEqual([]);
});

test('a move made while a hint is being found is answered without delay', async () => {
  const thoughts: ((action: unknown) => void)[] = [];
  const { start, time } = await setUp({
    connect4: () => new Promise((resolve) => thoughts.push(resolve)),
  });
  const game = await start<Match>(connect4, (context) =>
    seatComputer(startChallenge({ ...BLITZ, first: 'me' }, context), 'easy', time.now()),
  );
  await game.submit(ada, { own: { type: 'hint', turn: 0 } });
  await game.submit(ada, { own: { type: 'drop', turn: 0, column: 4 } });
  thoughts[0]?.({ own: { type: 'hint-found', turn: 0, hint: { column: 4, value: 1 } } });
  await time.advance(100);
  thoughts[1]?.({ own: { type: 'drop', turn: 1, column: 3 } });
  await time.advance(500);
  expect(game.latest().state.moves).toBe('43');
});

test('a knockout', async () => {
  const { start, watch, drop, time, errors } = await setUp();
  const plan = { format: 'knockout', terms: BLITZ, minutes: 0, mayMakeThread: false };
  const knockout = await start<Tournament>(tournament, () => openLobby(plan, ada, time.now()));
  for (const player of [ada, ben, cleo]) await knockout.submit(player, { type: 'join' });
  await knockout.submit(ada, { type: 'start' });
  for (const [number, moves] of [
    [1, '12121232'],
    [2, '12121232'],
  ] as const) {
    const game = await watch<Match>(childId(knockout.latest().id, number));
    await time.advance(3000);
    await drop(game, moves);
  }
  await time.advance(3000);
  const { state } = knockout.latest();
  expect(state.results).toMatchObject([
    { red: 1, black: 2, winner: 'black' },
    { red: 0, black: 2, winner: 'black' },
  ]);
  expect(championsOf(state)).toEqual([cleo]);
  expect(errors).toEqual([]);
});

test('and none of it loads anything of Discord', async () => {
  const entryPoints = [packagePath('test', 'play', 'no-screen.ts')];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  const loaded = Object.entries(metafile.inputs).flatMap(([path, { imports }]) => [
    path,
    ...imports.map((each) => each.path),
  ]);
  expect(loaded).toContain('src/play/play.ts');
  expect(loaded.filter((path) => /discord/i.test(path))).toEqual([]);
});
