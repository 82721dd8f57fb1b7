import { expect, onTestFinished, test } from 'vitest';
import { MAX_LIVE_GAMES } from '../../src/play/live-games.ts';
import { MAX_WAITING } from '../../src/play/queue.ts';
import { chatWithBot } from '../support/bots.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';

test('a player has a limit of live games, and /games pages through them all', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  const first = await chat.startMatch();
  for (let games = 1; games < MAX_LIVE_GAMES; games++) await chat.run(ada, 'connect4');
  const invitation = await chat.run(ben, 'connect4', { opponent: ada.id });
  for (const refusal of [
    await chat.run(ada, 'dice'),
    await chat.press(ada, invitation, 'Accept'),
  ]) {
    expect([refusal.visibleTo, textOf(refusal)]).toEqual([
      ada.id,
      expect.stringContaining('25 games'),
    ]);
  }

  let page = await chat.run(ada, 'games');
  const links = new Set(textOf(page).match(/https[^>]+/g));
  while (buttonsOf(page).some(({ label }) => label === 'Next')) {
    page = await chat.press(ada, page, 'Next');
    for (const link of textOf(page).match(/https[^>]+/g) ?? []) links.add(link);
  }
  // The invitation is listed too.
  expect(links.size).toBe(MAX_LIVE_GAMES + 1);

  await chat.drop(first, '1212121');
  expect(movesOf(await chat.press(ada, invitation, 'Accept'))).toBe('');
});

test('a pair has one challenge at a time, and a pause after a decline', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, cleo } = chat;
  const challenge = (by: typeof ada, other: typeof ada) =>
    chat.run(by, 'connect4', { opponent: other.id });
  const pending = await challenge(ada, ben);
  for (const refusal of [await challenge(ada, ben), await challenge(ben, ada)]) {
    expect(refusal.visibleTo).toBeDefined();
    expect(textOf(refusal)).toContain(pending.id);
  }
  expect((await challenge(cleo, ben)).pinged).toEqual([ben.id]);

  await chat.press(ben, pending, 'Decline');
  expect(textOf(await challenge(ada, ben))).toMatch(/declined just now.*<t:\d+:R>/);
  expect((await challenge(ben, ada)).pinged).toEqual([ada.id]);
});

test('a flood is refused privately past the limit, and holds up no other game', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, discord } = chat;
  const flooded = await chat.drop(await chat.startMatch(), '1');
  const calm = await chat.startMatch();
  const older = await chat.drop(flooded, '2');
  await chat.drop(flooded, '3');

  const first = chat.click(ada, older, '3');
  discord.fault({ path: new RegExp(first.id), effect: { delayMs: 900 } });
  const flood = Array.from({ length: MAX_WAITING.playerInGame + 10 }, (_, at) =>
    // The same button twice running would only be a double tap.
    chat.click(ada, older, at % 2 === 0 ? '5' : '3'),
  );
  const order: string[] = [];
  await Promise.all([
    flood[0]?.answered.then(() => order.push('flooded')),
    chat.drop(calm, '4').then(() => order.push('calm')),
  ]);
  expect(order).toEqual(['calm', 'flooded']);

  const answers = await Promise.all(flood.map(({ answered }) => answered));
  expect(answers.filter(({ type }) => type === 'failed')).toEqual([]);
  const refusals = discord.messages(chat.channel.id, ada.id).filter(({ visibleTo }) => visibleTo);
  expect(refusals.length).toBeGreaterThanOrEqual(10);
  for (const refusal of refusals) expect(textOf(refusal)).toContain('Wait a moment');
  expect(chat.moves(flooded)).toBe('123');
});
