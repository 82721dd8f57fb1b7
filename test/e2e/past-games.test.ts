import { expect, onTestFinished, test } from 'vitest';
import { historyKey, historyKind } from '../../src/games/connect4/history/stored.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { chatWithBot, runBot, setStage } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { buttonsOf, rowsOf, textOf } from '../support/reading.ts';
import { movedByBackup, storedText } from '../support/stored.ts';
import { chatWithTime, DAY } from '../support/time.ts';

const RED_WINS = '1212121';

async function beat(chat: Chat, winner = chat.ada, loser = chat.ben, channel = chat.channel) {
  return chat.drop(await chat.startMatch(winner, loser, channel), RED_WINS, winner, loser);
}

const listOf = (chat: Chat, player = chat.ada, asker = chat.cleo) =>
  chat.run(asker, 'games', { player: player.id });

/** A list's lines, with each chip as its name and without the times. */
const entriesOf = (list: ChatMessage) =>
  textOf(list)
    .replaceAll(/<:([a-z]+)\w*:\d+>/g, '$1')
    .replaceAll(/-# <t:\d+:R> · /g, '')
    .split('\n');

test('a list has each finished game, newest first, with colour, opponent, result and rating', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, cleo, discord } = chat;
  expect(textOf(await listOf(chat))).toContain('Ada has no finished Connect Four games');
  await beat(chat);
  const zed = discord.addPerson('*Zed*');
  await chat.drop(
    await chat.startMatch(zed, ada, chat.channel, { rated: false }),
    RED_WINS,
    zed,
    ada,
  );
  const solo = await chat.run(ada, 'connect4', { computer: 'easy', first: 'me' });
  await chat.press(ada, solo, '4');
  await expect.poll(() => chat.moves(solo)).toHaveLength(2);
  await chat.resign(ada, solo);
  // An aborted game, a live one and one in another server are left out.
  await chat.resign(ada, await chat.startMatch(ada, cleo));
  await chat.drop(await chat.startMatch(), '44');
  await beat(chat, ada, ben, discord.addChannel({ name: 'far', guildId: discord.newId() }));

  const list = await listOf(chat);
  expect(list.visibleTo).toBe(cleo.id);
  expect(entriesOf(list)).toEqual([
    "### Ada's past games",
    'red **Loss** against Computer (easy)',
    'not rated',
    'black **Loss** against \\*Zed\\*',
    'not rated',
    'red **Win** against Ben',
    'rating 1742 (+242)',
  ]);
  expect(buttonsOf(list).map(({ label }) => label)).toEqual(['Review', 'Review', 'Review']);
  expect(entriesOf(await listOf(chat, ben)).slice(1)).toEqual([
    'black **Loss** against Ada',
    'rating 1258 (-242)',
  ]);
  const live = await chat.run(ada, 'games');
  expect(textOf(live)).toContain('Your live games');
  expect(textOf(await chat.press(ada, live, 'Past games'))).toBe(textOf(list));
});

test('the pages hold the last 100 games', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const { store, published } = await runBot(onTestFinished, env);
  await published;
  const { ada, cleo, discord } = chat;
  const rivals = Array.from({ length: 102 }, (_, game) => discord.addPerson(`Rival${game}`));
  // Playing them all would be slow, so the first game stands in for 99.
  await beat(chat);
  const server = chat.channel.guildId as string;
  await transact(store, bucketOf(server), async (transaction) => {
    const key = historyKey(server, ada.id);
    const { name, games } = await transaction.get(historyKind, key);
    const copies = rivals
      .slice(0, 99)
      .map((opponent) => ({ ...games[0], id: discord.newId(), opponent }));
    transaction.put(historyKind, key, { name, games: copies.toReversed() });
  });
  for (const rival of rivals.slice(99)) await beat(chat, ada, rival);

  let page = await listOf(chat);
  expect(rowsOf(page)).toEqual([['Next']]);
  let all = textOf(page);
  for (let number = 2; number <= 13; number++) {
    page = await chat.press(cleo, page, 'Next');
    expect(textOf(page)).toMatch(new RegExp(`Ada's past games.*Page ${number} of 13`, 's'));
    all += textOf(page);
  }
  const kept = rivals.slice(2).map(({ name }) => name);
  expect(all.match(/Rival\d+/g)).toEqual(kept.toReversed());
  expect(rowsOf(page)).toEqual([['Previous']]);
  expect(textOf(await chat.press(cleo, page, 'Previous'))).toContain('Page 12 of 13');
  const [chart] = (await chat.run(ada, 'stats')).attachments;
  expect(chart?.description).toContain('over 100 rated games');
});

test('Review opens beside the list, and still does once the game has expired', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, cleo } = chat;
  const board = await chat.drop(await chat.startMatch(), '4444');
  await chat.resign(ada, board);
  const list = await listOf(chat);
  const review = await chat.press(cleo, list, 'Review');
  expect([review.id === list.id, review.visibleTo]).toEqual([false, cleo.id]);
  expect(textOf(review)).toContain('Ben won because Ada resigned');
  expect(textOf(review)).toContain(board.id);

  await pass(8 * DAY);
  expect(textOf(await chat.press(cleo, await listOf(chat), 'Review'))).toContain(
    'Black won because Red resigned',
  );
});

test('a game from a hidden channel gives away nothing of that channel', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, cleo, discord } = chat;
  const { guildId } = chat.channel;
  const hidden = discord.addChannel({ name: 'secret-club', guildId, members: [ada.id, ben.id] });
  // Made in the same millisecond, the channel and the game would get the same id.
  discord.skip(1000);
  const board = await beat(chat, ada, ben, hidden);

  const list = await listOf(chat);
  const review = await chat.press(cleo, list, 'Review');
  const mistake = await chat.press(cleo, review, 'See the mistakes');
  const again = await chat.press(cleo, mistake, 'Try again');
  const game = await chat.press(cleo, again, 'Play from here');
  expect(textOf(review)).toContain('Ada won');
  expect(JSON.stringify([list, review, mistake, again, game])).not.toMatch(
    new RegExp(`${hidden.id}|${board.id}|secret-club`),
  );
  // Nor can its own player post it outside by mistake.
  const hers = await chat.press(ada, await listOf(chat, ada, ada), 'Review');
  expect(rowsOf(hers).flat()).not.toContain('Share');
});

test('/stats draws the rating over the rated games, with alt text', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, discord } = chat;
  await chat.drop(await chat.startMatch(ada, ben, chat.channel, { rated: false }), RED_WINS);
  expect((await chat.run(ada, 'stats')).attachments).toEqual([]);
  await beat(chat);
  const [, now] = /Ada's rating: (\d+)/.exec(textOf(await beat(chat, ben, ada))) ?? [];

  const [chart] = (await chat.run(ben, 'stats', { player: ada.id })).attachments;
  const low = Math.min(1500, Number(now));
  const words = `The Connect Four rating over 2 rated games: from 1500 to ${now}. Lowest ${low}, highest 1742.`;
  expect(chart?.description).toBe(words);
  expect(discord.image(chart?.id ?? '')?.data.toString('latin1', 0, 6)).toBe('GIF89a');
  const plain = await chat.run(ada, 'stats', {}, chat.place('text-only'));
  expect([plain.attachments, textOf(plain)]).toEqual([[], expect.stringContaining(words)]);
});

test('a backup carries the lists, and /forget-me and /reset then still find them', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const { ada, ben, cleo } = chat;
  const first = await runBot(onTestFinished, env);
  await first.published;
  await beat(chat);
  await beat(chat, cleo, ada);
  const before = textOf(await listOf(chat));
  await first.stop();
  const moved = await movedByBackup(onTestFinished, env);
  const { store, published } = await runBot(onTestFinished, moved);
  await published;
  expect(textOf(await listOf(chat))).toBe(before);
  expect((await chat.run(ada, 'stats')).attachments).toHaveLength(1);

  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(() => storedText(store)).not.toMatch(new RegExp(`${ben.id}|"Ben"`));
  expect(textOf(await listOf(chat))).toBe(before.replace('Ben', 'A former player'));
  expect(textOf(await listOf(chat, ben))).toContain('Ben has no finished');

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'tally' }), 'Reset');
  expect(textOf(await listOf(chat))).toContain('against Cleo');
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(textOf(await listOf(chat))).toContain('Ada has no finished');
  expect((await chat.run(ada, 'stats')).attachments).toEqual([]);
  expect(await storedText(store)).not.toContain('history:');
});
