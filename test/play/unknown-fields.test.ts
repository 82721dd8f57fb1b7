import { expect, test } from 'vitest';
import { bucketOf } from '../../src/store/store.ts';
import { Auditor } from '../simulation/auditor.ts';
import { Crowd } from '../simulation/crowd.ts';
import { World } from '../simulation/world.ts';
import { buttonId } from '../support/reading.ts';

test("a later release's fields survive a move, at every depth", async () => {
  const world = new World(1);
  world.isCalm = true;
  const crowd = new Crowd(world, new Auditor(world));
  const options = [{ name: 'computer', value: 'easy' }];
  crowd.send('201', '401', { type: 2, data: { type: 1, name: 'connect4', options } });
  await world.time.advance(1000);
  const { documents } = world.store.bucket(bucketOf('301'));
  const key = [...documents.keys()].find((each) => each.startsWith('game:')) ?? '';
  const read = () => JSON.parse(documents.get(key) ?? '');
  const partsOf = (game = read()) => [game, game.place, game.chat, game.state, game.state.red];
  const game = read();
  for (const part of partsOf(game)) part.later = 'kept';
  documents.set(key, JSON.stringify(game));

  const [board] = world.discord.messages.values();
  if (!board) throw new Error('No board was posted');
  const data = { custom_id: buttonId(board, '4') };
  crowd.send('201', '401', { type: 3, data, message: board }, board.id);
  await world.time.advance(2000);
  expect(read().state.moves).toHaveLength(game.state.moves.length + 2);
  expect(partsOf().map(({ later }) => later)).toEqual(Array(5).fill('kept'));
});
