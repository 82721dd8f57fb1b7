import { describe, expect, onTestFinished, test } from 'vitest';
import { chatWithBot, STORES } from '../support/bots.ts';
import { buttonsOf, movesOf, rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime, DAY, TURN } from '../support/time.ts';

const spritesOf = (text: string) =>
  text
    .split('\n')
    .filter((line) => /^(<:\w+:\d+>){7}$/.test(line))
    .map((line) => [...line.matchAll(/<:(\w+)_\w{4}:/g)].map(([, name]) => name).join(' '));

describe('Connect Four', () => {
  const open = () => chatWithBot(onTestFinished);

  test.for(STORES)(
    'from challenge to win on the %s store, in one message and one request a move',
    async (store) => {
      const chat = await chatWithBot(onTestFinished, { store });
      const { ada, ben, discord } = chat;
      const challenge = await chat.run(ada, 'connect4', { opponent: ben.id });
      expect(challenge.pinged).toEqual([ben.id]);
      expect(challenge.content).toContain('challenges you');
      expect(rowsOf(challenge)).toEqual([['Accept', 'Decline', 'Cancel']]);

      let board = await chat.press(ben, challenge, 'Accept');
      expect(board.id).toBe(challenge.id);
      expect(rowsOf(board).slice(0, 2)).toEqual([
        ['1', '2', '3', '4'],
        ['5', '6', '7'],
      ]);
      board = await chat.drop(board, '1122');
      expect(textOf(board)).toMatch(
        new RegExp(`-# Moves: 1 1 2 2.*<@${ada.id}>, your turn.*<t:\\d+:R>.*<t:\\d+:t>`, 's'),
      );
      const sprites = spritesOf(textOf(board));
      expect(sprites[0]).toBe('column_1 column_2 column_3 column_4 column_5 column_6 column_7');
      expect(sprites.slice(5)).toEqual([
        'black black_last empty empty empty empty empty',
        'red red empty empty empty empty empty',
      ]);

      board = await chat.drop(board, '334');
      expect(textOf(board)).toContain(`<@${ada.id}> wins with four in a row`);
      expect(spritesOf(textOf(board))[6]).toBe('red_win red_win red_win red_win empty empty empty');
      expect(movesOf(board)).toBe('1122334');
      const requests = () =>
        discord.requests.filter(({ path }) => /^.(inter|webh|chan)/.test(path));
      await expect.poll(() => requests().length).toBe(2 + 7);
      expect(buttonsOf(board).filter(({ label }) => /^\d$/.test(label ?? ''))).toEqual([]);
      expect(await chat.tally()).toMatch(
        /`#1` \*\*Ada\*\*: 1 win, 0 losses, 0 ties\n`#2` \*\*Ben\*\*: 0 wins, 1 loss, 0 ties/,
      );
    },
  );

  test('games run side by side, and a thread counts toward its parent', async () => {
    const chat = await open();
    const thread = chat.discord.channels.find((channel) => channel.parentId);
    const first = await chat.startMatch();
    const second = await chat.startMatch();
    const third = await chat.startMatch(chat.ada, chat.ben, thread);
    const [lastChip, tie] = await Promise.all([
      chat.drop(first, '317574154315361455223114633527744277666622'),
      chat.drop(second, '441762455537467554571241637733332612611622'),
      chat.drop(third, '1212121'),
    ]);
    expect(textOf(lastChip)).toContain(`<@${chat.ben.id}> wins`);
    expect(textOf(tie)).toContain("It's a tie");
    for (const channel of [chat.channel, thread]) {
      expect(await chat.tally(channel)).toContain('**Ada**: 1 win, 1 loss, 1 tie');
    }
    expect(await chat.tally(chat.discord.channels[1])).not.toContain('Ada');
  });

  test('a double click or an older view just shows the board', async () => {
    const chat = await open();
    const empty = await chat.startMatch();
    const clicks = await Promise.all([1, 2].map(() => chat.press(chat.ada, empty, '4')));
    expect(clicks.map(movesOf)).toEqual(['4', '4']);
    await chat.drop(empty, '4');
    const late = await chat.press(chat.ada, empty, '5');
    expect([late.id, movesOf(late)]).toEqual([empty.id, '44']);
  });

  test('a full column is disabled, and a late click on it keeps the turn', async () => {
    const chat = await open();
    const older = await chat.drop(await chat.startMatch(), '11111');
    const board = await chat.drop(older, '1');
    expect(buttonsOf(board).flatMap((button) => (button.disabled ? button.label : []))).toEqual([
      '1',
    ]);
    const refusal = await chat.press(chat.ada, older, '1');
    expect(refusal.visibleTo).toBe(chat.ada.id);
    expect(textOf(refusal)).toContain('full');
    expect(movesOf(await chat.drop(board, '2'))).toBe('1111112');
  });

  test('resigning asks first', async () => {
    const chat = await open();
    const { ada, ben } = chat;
    const board = await chat.drop(await chat.startMatch(), '44');
    const question = await chat.press(ben, board, 'Resign');
    expect(question.visibleTo).toBe(ben.id);
    expect(textOf(await chat.press(ben, question, 'Keep playing'))).toContain('goes on');
    expect(chat.read(board)).toContain('your turn');

    const done = await chat.press(ben, await chat.press(ben, board, 'Resign'), 'Resign');
    expect([done.visibleTo, buttonsOf(done)]).toEqual([ben.id, []]);
    await expect.poll(() => chat.read(board)).toContain(`<@${ada.id}> wins: <@${ben.id}> resigned`);
  });

  test('running out of time loses, or aborts until both have moved', async () => {
    const { chat, pass } = await chatWithTime(onTestFinished);
    const early = await chat.drop(await chat.startMatch(), '4');
    const later = await chat.drop(await chat.startMatch(), '44');
    await pass(TURN);
    await expect.poll(() => chat.read(early)).toContain('aborted');
    await expect.poll(() => chat.read(later)).toMatch(`<@${chat.ben.id}> wins`);
    expect(chat.read(later)).toContain('ran out of time');
    expect(await chat.tally()).toContain('**Ben**: 1 win, 0 losses, 0 ties');
  });

  test('a rematch is a new challenge, with colours swapped and the series score', async () => {
    const chat = await open();
    const { ada, ben, cleo } = chat;
    const first = await chat.drop(await chat.startMatch(), '1212121');
    expect((await chat.press(cleo, first, 'Rematch')).visibleTo).toBe(cleo.id);

    const challenge = await chat.press(ada, first, 'Rematch');
    expect(challenge.id).not.toBe(first.id);
    expect(challenge.pinged).toEqual([ben.id]);
    expect(textOf(challenge)).toMatch(/Series: Ben 0–1 Ada.*Ben goes first/s);
    expect(textOf(await chat.press(ben, first, 'Rematch'))).toContain(challenge.id);

    const second = await chat.drop(await chat.press(ben, challenge, 'Accept'), '1212121', ben, ada);
    expect(textOf(second)).toContain('Series: Ben 1–1 Ada');
    expect(textOf(await chat.press(ben, first, 'Rematch'))).toContain(
      'next game is already set up',
    );
    expect(movesOf(chat.latest(first))).toBe('1212121');
  });
});

describe('challenges', () => {
  test('yourself or another bot is refused privately', async () => {
    const chat = await chatWithBot(onTestFinished);
    const robot = chat.discord.addPerson('Robot', { bot: true });
    for (const { id } of [chat.ada, robot]) {
      expect((await chat.run(chat.ada, 'connect4', { opponent: id })).visibleTo).toBe(chat.ada.id);
    }
  });

  test('an open seat goes to the first other person to take it', async () => {
    const chat = await chatWithBot(onTestFinished);
    const { ada, ben, cleo } = chat;
    const challenge = await chat.run(ada, 'connect4', { first: 'them' });
    expect((await chat.press(ada, challenge, 'Accept')).visibleTo).toBe(ada.id);
    const [board, late] = await Promise.all([
      chat.press(cleo, challenge, 'Accept'),
      chat.press(ben, challenge, 'Accept'),
    ]);
    expect(textOf(board)).toContain(`<@${cleo.id}>, your turn`);
    expect(late.visibleTo).toBe(ben.id);
  });

  test('can be declined, cancelled or left to expire, and never block their target', async () => {
    const { chat, pass } = await chatWithTime(onTestFinished);
    const { ada, ben, cleo } = chat;
    const ignored = await chat.run(ada, 'connect4', { opponent: ben.id });
    const toCleo = () => chat.run(ben, 'connect4', { opponent: cleo.id });
    expect(textOf(await chat.press(ben, await toCleo(), 'Cancel'))).toContain('cancelled');
    expect(textOf(await chat.press(cleo, await toCleo(), 'Decline'))).toContain('declined');
    await pass(DAY);
    await expect.poll(() => chat.read(ignored)).toContain('expired');
    expect((await chat.press(ben, ignored, 'Accept')).visibleTo).toBe(ben.id);
    expect(buttonsOf(chat.latest(ignored))).toEqual([]);
  });
});

test('Describe gives anyone the position in words', async () => {
  const chat = await chatWithBot(onTestFinished);
  const board = await chat.drop(await chat.startMatch(), '445');
  const words = await chat.press(chat.cleo, board, 'Describe');
  expect(words.visibleTo).toBe(chat.cleo.id);
  expect(textOf(words)).toMatch(
    /Ada is red and Ben is black.*black's turn.*red in column 5, row 1.*Column 3: empty.\nColumn 4: red, black./s,
  );
});
