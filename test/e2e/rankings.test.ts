import { expect, onTestFinished, test } from 'vitest';
import { records } from '../../src/app/documents.ts';
import type { Person } from '../../src/playground/discord/model.ts';
import { keys } from '../../src/records/keys.ts';
import { NEWCOMER, rate } from '../../src/records/rating.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { chatWithBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { textOf } from '../support/reading.ts';
import { chatWithTime, DAY } from '../support/time.ts';

async function beat(chat: Chat, winner: Person, loser: Person) {
  return textOf(await chat.drop(await chat.startMatch(winner, loser), '1212121', winner, loser));
}

const leaderboard = async (chat: Chat, asker: Person, options = {}) =>
  textOf(await chat.run(asker, 'leaderboard', options));

/** Cleo has won 15 of 30 games, and Ada her only one. */
async function serverWithRegular() {
  const scene = await chatWithTime(onTestFinished);
  const { chat, store } = scene;
  const scope = chat.channel.guildId ?? '';
  let rating = NEWCOMER;
  for (let game = 0; game < 30; game++)
    rating = rate(rating, [{ opponent: { rating: 1500, rd: 80 }, points: game % 2 }]);
  const duels = { connect4: { rating, ratedAt: Date.now(), streak: 1, bestStreak: 1 } };
  const record = { name: 'Cleo', counts: { connect4: { wins: 15, losses: 15 } }, best: {}, duels };
  await transact(store, bucketOf(scope), async (transaction) =>
    transaction.put(records.record, keys.record(scope, chat.cleo.id), record),
  );
  await beat(chat, chat.ada, chat.ben);
  return scene;
}

test('provisional players come after established ones, and are told what is missing', async () => {
  const { chat } = await serverWithRegular();
  expect(await leaderboard(chat, chat.ada)).toMatch(
    /`#1` \*\*Cleo\*\*: 15\d\d\n`#2` \*\*Ada\*\*: 1742\?.*after about \d+ more close games/s,
  );
  expect(await leaderboard(chat, chat.cleo)).not.toContain('more close');
});

test('whoever stops playing drops off, and is back after one game', async () => {
  const { chat, pass } = await serverWithRegular();
  const { ada, cleo } = chat;
  await pass(29 * DAY);
  expect(await leaderboard(chat, cleo)).toMatch(/Cleo.*Ada/s);
  await pass(2 * DAY);
  expect(await leaderboard(chat, cleo)).toMatch(/^(?!.*Ada).*`#1` \*\*Cleo/s);
  await pass(150 * DAY);
  expect(await leaderboard(chat, cleo)).toMatch(/^(?!.*`#1`).*it's been a while/s);
  expect(textOf(await chat.run(cleo, 'stats'))).toMatch(/Rating: 15\d\d \(provisional\)/);
  await beat(chat, cleo, ada);
  expect(await leaderboard(chat, cleo)).toMatch(/`#1` \*\*Cleo.*`#2` \*\*Ada/s);
});

test('repeated very short games stop being rated, and say so', async () => {
  const { chat, discord, settle, pass } = await chatWithTime(onTestFinished);
  await pass(DAY - ((Date.now() + discord.skippedMs) % DAY));
  const feed = async () => {
    const board = await chat.drop(await chat.startMatch(), '12');
    await chat.resign(chat.ben, board);
    await settle();
    return chat.read(board);
  };
  for (let game = 0; game < 2; game++) expect(await feed()).toContain("Ada's rating");
  const before = await leaderboard(chat, chat.ada);
  expect(await feed()).toContain('Not rated: only 2 very short games');
  expect(await leaderboard(chat, chat.ada)).toBe(before);
  expect(await beat(chat, chat.ada, chat.ben)).toContain("Ada's rating");
});

test('/reset with a player takes out that player alone', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  await beat(chat, ben, ada);
  const reset = async (what: string) =>
    chat.press(ada, await chat.run(ada, 'reset', { what, player: ben.id }), 'Reset');
  await reset('records');
  expect(await leaderboard(chat, ada)).toMatch(/^(?!.*Ben).*`#1` \*\*Ada/s);
  expect(textOf(await chat.run(ben, 'stats'))).toContain('No finished games');
  expect(textOf(await chat.run(ada, 'games', { player: ada.id }))).toContain(
    '**Loss** against Ben',
  );
  expect(await chat.tally()).toContain('Ben');
  await reset('tally');
  expect(await chat.tally()).toMatch(/^(?!.*Ben).*Ada/s);
  expect(textOf(await chat.run(ada, 'reset', { what: 'settings', player: ben.id }))).toContain(
    'Leave out `player`',
  );
});

test('the second dice leaderboard ranks by choices, from 50 rounds', async () => {
  const { chat, store } = await chatWithTime(onTestFinished, { rolls: [6, 6, 6, 1, 6, 6, 6, 6] });
  const { ada, ben } = chat;
  const scope = chat.channel.guildId ?? '';
  const skill = () => leaderboard(chat, ben, { game: 'dice-skill' });
  await transact(store, bucketOf(scope), async (transaction) => {
    for (const [{ id, name }, hand] of [
      [ada, 'Quad'],
      [ben, 'Junker'],
    ] as const) {
      const counts = { dice: { [hand]: 49, judged: 49 } };
      transaction.put(records.record, keys.record(scope, id), {
        name,
        counts,
        best: {},
        duels: {},
      });
    }
  });
  expect(await skill()).toMatch(/^(?!.*`#1`).*takes 50 rounds.*1 round to go/s);
  for (const player of [ada, ben])
    await chat.press(player, await chat.run(player, 'dice'), 'Keep all');
  // Keeping 6 6 6 1 scores 6, where re-rolling the 1 is worth 23.
  expect(await skill()).toMatch(
    /`#1` \*\*Ben\*\*: 0 given away.*`#2` \*\*Ada\*\*: 0\.34 given away/s,
  );
  expect(await leaderboard(chat, ben, { game: 'dice' })).toMatch(/`#1` \*\*Ada/);
});
