import { describe, expect, onTestFinished, test } from 'vitest';
import { RATED_GAMES_A_DAY } from '../../src/records/record-keeper.ts';
import { chatWithBot, STORES } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { textOf } from '../support/reading.ts';
import { chatWithTime, TURN } from '../support/time.ts';

const RED_WINS = '1212121';

async function beat(chat: Chat, winner = chat.ada, loser = chat.ben, options = {}) {
  const board = await chat.startMatch(winner, loser, chat.channel, options);
  return textOf(await chat.drop(board, RED_WINS, winner, loser));
}

const stats = async (chat: Chat, asker = chat.ada, player = asker) =>
  textOf(await chat.run(asker, 'stats', { player: player.id }));

describe.each(STORES)('on the %s store', (store) => {
  test('/stats has results, rating, streaks, the record against the asker, levels and dice', async () => {
    const chat = await chatWithBot(onTestFinished, { store, rolls: [6, 6, 6, 1, 1, 2, 3, 4] });
    const { ada, ben, cleo } = chat;
    expect(await stats(chat)).toContain('No finished games');
    expect(await beat(chat)).toContain("Ada's rating: 1742? (+242)\nBen's rating: 1258? (-242)");
    await beat(chat);
    await beat(chat, ben, ada);
    await beat(chat, ada, cleo);
    const solo = await chat.run(ada, 'connect4', { computer: 'hard' });
    await chat.press(ada, solo, '4');
    await expect.poll(() => chat.moves(solo)).toHaveLength(2);
    await chat.resign(ada, solo);
    let dice = await chat.run(ada, 'dice');
    for (const label of ['Keep all', 'Play again', 'Keep all', 'Finish'])
      dice = await chat.press(ada, dice, label);

    expect((await stats(chat, ben, ada)).split('\n')).toEqual([
      '## Ada',
      '### Connect Four',
      '3 wins, 1 loss, 0 ties',
      expect.stringMatching(/^Rating: 1\d{3} \(provisional\)$/),
      expect.stringMatching(/settles after about \d+ more close games/),
      'Streak: 1 win · best 2 wins',
      'Against Ben: 2 wins, 1 loss, 0 ties',
      '### Connect Four against the computer',
      '0 wins, 1 loss, 0 ties',
      '- hard: 0 wins, 1 loss, 0 ties',
      '-# Connect Four rating over time',
      '-# Accuracy, openings, and mistakes to learn from',
      '### Dice',
      '+5 (6 wins, 1 loss) in 2 rounds',
      '0 Quads · 1 Triple · 0 Two-Pairs · 1 Junker',
      'Best game: +5',
    ]);
  });

  test("one player's games that end at the same moment all count", async () => {
    const chat = await chatWithBot(onTestFinished, { store });
    const boards = [];
    for (let game = 0; game < 24; game++) {
      const rival = chat.discord.addPerson(`Rival${game}`);
      boards.push(
        await chat.drop(await chat.startMatch(chat.ada, rival), '121212', chat.ada, rival),
      );
    }
    for (const board of await Promise.all(boards.map((each) => chat.drop(each, '1')))) {
      expect(textOf(board)).toContain('wins');
    }
    expect(await stats(chat)).toMatch(/24 wins, 0 losses.*Streak: 24 wins/s);
    expect(await chat.tally()).toContain('**Ada**: 24 wins');
  });

  test('/leaderboard pages, always shows your place, and pings nobody', async () => {
    const rolls = [...Array(11 * 4).fill(6), 1, 2, 3, 4];
    const chat = await chatWithBot(onTestFinished, { store, rolls });
    const { ada, ben, cleo } = chat;
    const lucky = Array.from({ length: 11 }, (_, index) => chat.discord.addPerson(`Lucky${index}`));
    for (const player of [...lucky, cleo])
      await chat.press(player, await chat.run(player, 'dice'), 'Keep all');
    const first = await chat.run(cleo, 'leaderboard', { game: 'dice' });
    expect(textOf(first)).toMatch(
      /`#1` \*\*Lucky.*\nYour place: `#12` \*\*Cleo\*\*: -1.*Page 1 of 2/s,
    );
    expect([first.pinged, textOf(first).includes('<@')]).toEqual([[], false]);
    expect(textOf(await chat.press(ada, first, 'Next'))).toMatch(
      /`#1`.*`#12`.*Ada\*\*, you have no place/s,
    );

    await beat(chat);
    expect(textOf(await chat.run(ben, 'leaderboard'))).toMatch(
      /`#1` \*\*Ada\*\*: 1742\?.*Your place: `#2`.*provisional/s,
    );
  });
});

test('a friendly leaves ratings alone, and an aborted game counts for nothing', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const aborted = await chat.startMatch();
  expect(await beat(chat, chat.ada, chat.ben, { rated: false })).not.toContain('rating');
  await pass(TURN);
  expect(chat.read(aborted)).toContain('aborted');
  expect(await stats(chat)).toMatch(/1 win, 0 losses, 0 ties\nRating: none yet/);
});

test('past the daily cap, games between the same two players are not rated', async () => {
  const chat = await chatWithBot(onTestFinished);
  const day = new Date().getUTCDate();
  for (let game = 0; game < RATED_GAMES_A_DAY; game++)
    expect(await beat(chat)).toContain("Ada's rating:");
  const rating = /Rating: \d+/.exec(await stats(chat))?.[0];
  const capped = await beat(chat);
  const after = await stats(chat);
  // The cap starts afresh at midnight.
  if (new Date().getUTCDate() === day) {
    expect(capped).toContain('Not rated: two players get 10');
    expect(after).toContain(rating);
  }
  expect(after).toContain('11 wins');
  expect(await beat(chat, chat.ada, chat.cleo)).toContain("Ada's rating:");
});

test('only a manager can reset, after confirming, and only what was named', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben, discord } = chat;
  const general = discord.channels[1];
  await beat(chat);
  await chat.drop(await chat.startMatch(ada, ben, general), RED_WINS);

  const refusal = await chat.run(ben, 'reset', { what: 'tally' });
  expect(textOf(refusal)).toContain('Manage Server');
  const forged = discord.click({ user: ben, message: refusal, customId: '/reset:records' });
  expect(textOf(await chat.answerTo(forged))).toContain('Manage Server');
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'tally' }), 'Cancel');
  expect(await chat.tally()).toContain('Ada');

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'tally' }), 'Reset');
  expect(await chat.tally()).toContain('No results yet');
  expect(await stats(chat)).toContain('2 wins');
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(await stats(chat, ben, ada)).toContain('No finished games');
  expect(textOf(await chat.run(ada, 'leaderboard'))).not.toContain('#1');
  expect(await chat.tally(general)).toContain('**Ada**: 1 win');
});

test('Odds is private, and changes nothing', async () => {
  const chat = await chatWithBot(onTestFinished, { rolls: [6, 6, 6, 1] });
  const game = await chat.run(chat.ada, 'dice');
  const odds = await chat.press(chat.ada, game, 'Odds');
  expect([odds.visibleTo, textOf(odds)]).toEqual([
    chat.ada.id,
    expect.stringContaining('Re-roll the 1**: +23'),
  ]);
  expect(chat.latest(game)).toBe(game);
});
