import { expect, test } from 'vitest';
import { Auditor } from '../simulation/auditor.ts';
import { Crowd, userOf } from '../simulation/crowd.ts';
import type { Message } from '../simulation/fake-discord.ts';
import { World } from '../simulation/world.ts';
import { buttonId, textOf } from '../support/reading.ts';

const MINUTE = 60_000;

test('a daily game reminds once, after ten minutes, and runs out after a day', async () => {
  const world = new World(1);
  world.isCalm = true;
  const auditor = new Auditor(world);
  const options = [
    { name: 'opponent', value: '202' },
    { name: 'pace', value: 'daily' },
  ];
  const resolved = { users: { 202: userOf('202') } };
  const crowd = new Crowd(world, auditor);
  crowd.send('201', '401', { type: 2, data: { type: 1, name: 'connect4', options, resolved } });
  await world.time.advance(1000);
  const [message] = [...world.discord.messages.values()] as [Message];
  const accept = { custom_id: buttonId(message, 'Accept') };
  crowd.send('202', '401', { type: 3, data: accept, message }, message.id);
  await world.time.advance(1000);
  const texts = () => [...world.discord.messages.values()].map(textOf);

  await world.time.leap(9.5 * MINUTE);
  expect(auditor.seen.reminders).toBeUndefined();
  await world.time.leap(MINUTE);
  expect(texts()[1]).toMatch(/^<@201>, it's your move in Connect Four against user202/);
  await world.time.leap(23 * 60 * MINUTE);
  expect([auditor.seen.reminders, texts()[0]]).toEqual([1, expect.stringContaining('your turn')]);

  await world.time.leap(49 * MINUTE);
  await world.time.advance(MINUTE);
  expect(texts()).toEqual([expect.stringContaining('aborted')]);
});
