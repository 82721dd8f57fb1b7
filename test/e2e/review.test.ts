import { expect, onTestFinished, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { chatWithBot, runBot, setStage } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { buttonId, buttonsOf, movesOf, rowsOf, textOf } from '../support/reading.ts';
import { tempFolder } from '../support/scratch.ts';
import { chatWithTime, DAY, TURN } from '../support/time.ts';

// Opening in column 1 loses, and black then fails to block the column.
const GAME = '1212121';
const TURNING_POINT = /Move 6: column 2 turned a (win|draw) into a loss; 1 (kept the win|held)\./;

test('anyone gets a private review, with a replay, and can step through the mistakes', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { cleo } = chat;
  const board = await chat.drop(await chat.startMatch(), GAME);
  const review = await chat.press(cleo, board, 'Review');
  expect(review.visibleTo).toBe(cleo.id);
  expect(textOf(review)).toMatch(
    /move 6, played by Ben.*Ada: 1 mistake in 4 moves.*Ben: 1 mistake in 3 moves/s,
  );
  expect(textOf(review)).toContain(board.id);
  expect(rowsOf(review)).toEqual([
    ['Try again', 'Show why', 'What decided it'],
    ['See the mistakes', 'Replay', 'Analyse'],
  ]);
  const [replay] = (await chat.press(cleo, review, 'Replay')).attachments;
  expect(replay?.description).toContain('Columns: 1, 2, 1, 2, 1, 2, 1');
  expect(chat.discord.image(replay?.id ?? '')?.data.toString('latin1', 0, 6)).toBe('GIF89a');

  const first = await chat.press(cleo, review, 'See the mistakes');
  expect([first.id, first.attachments.map(({ filename }) => filename)]).toEqual([
    review.id,
    ['move-1.gif'],
  ]);
  const why = await chat.press(cleo, first, 'Show why');
  expect(textOf(why)).toContain('Move 1: column 1 turned a win into a loss; 4 kept the win.');
  expect(textOf(why)).toContain(
    '**Winning columns:** 4\n**Drawing columns:** 3, 5\n**Losing columns:** 1, 2, 6, 7',
  );
  let page = first;
  while (!/Mistake (\d+) of \1/.test(textOf(page))) page = await chat.press(cleo, page, 'Next');
  expect(textOf(await chat.press(cleo, page, 'Show why'))).toMatch(TURNING_POINT);
  expect((await chat.press(cleo, page, 'Summary')).attachments).toHaveLength(1);
});

test('a player may share it, once', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  const board = await chat.drop(await chat.startMatch(), GAME);
  const [hers, his] = [
    await chat.press(ada, board, 'Review'),
    await chat.press(ben, board, 'Review'),
  ];
  const shared = await chat.press(ada, hers, 'Share');
  expect([shared.visibleTo, shared.attachments.length, rowsOf(shared)]).toEqual([undefined, 1, []]);
  const [before, hidden, after] = textOf(shared).split('||');
  expect(hidden).toMatch(TURNING_POINT);
  expect(`${before}${after}`).not.toMatch(/column/i);
  const again = await chat.press(ben, his, 'Share');
  expect([again.visibleTo, textOf(again)]).toEqual([
    ben.id,
    expect.stringContaining('shared already'),
  ]);
  expect(rowsOf(await chat.press(ben, board, 'Review')).flat()).not.toContain('Share');
});

test('the button still works when the store no longer has the game', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const first = await runBot(onTestFinished, env);
  await first.published;
  const board = await chat.drop(await chat.startMatch(), GAME);
  await first.stop();
  await runBot(onTestFinished, { ...env, DATA_DIR: tempFolder(onTestFinished) });
  const review = textOf(await chat.press(chat.ada, board, 'Review'));
  expect(review).toContain('The game turned on move 6, played by Black.');
});

test.for([
  ['resigned', /Ben won because Ada resigned.*Ada could force a win/s],
  ['lost on time', /Ben won because Ada ran out of time.*Ada could force a win/s],
] as const)('a game that was %s says so, and who stood to win', async ([ending, words]) => {
  const { chat, pass, settle } = await chatWithTime(onTestFinished);
  const board = await chat.drop(await chat.startMatch(), '4444');
  await (ending === 'resigned' ? chat.resign(chat.ada, board) : pass(TURN));
  await settle();
  expect(textOf(await chat.press(chat.ben, chat.latest(board), 'Review'))).toMatch(words);
});

test('where uploads are refused, it comes without its picture and says why', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, ben } = chat;
  const board = await chat.drop(await chat.startMatch(ada, ben, chat.place('text-only')), GAME);
  const review = await chat.press(ada, board, 'Review');
  const mistakes = await chat.press(ada, review, 'See the mistakes');
  const summary = await chat.press(ada, mistakes, 'Summary');
  const shared = await chat.press(ada, summary, 'Share');
  for (const message of [review, summary, shared]) {
    expect(message.attachments).toEqual([]);
    expect(textOf(message)).toContain('Attach Files');
  }
  expect(textOf(shared)).toContain('The lesson is move 6.');
  expect(shared.visibleTo).toBeUndefined();
});

test('a missed block is pointed out, even in a game that was lost anyway', async () => {
  const chat = await chatWithBot(onTestFinished);
  const review = await chat.press(
    chat.ben,
    await chat.drop(await chat.startMatch(), '4141414'),
    'Review',
  );
  const missed = 'Ben did not block the three in column 4.';
  expect(textOf(review)).toMatch(
    /Ada won.*never let it go.*Ada: no mistakes in 4 moves.*Ben: 1 mistake in 3 moves.*Your lesson is move 6/s,
  );
  const why = textOf(await chat.press(chat.ben, review, 'Show why'));
  expect(why).toContain('Mistake 1 of 1');
  expect(why).toContain(missed);
});

/** Cleo's page for the mistake at `move`, in a game that ends with the player to move resigning. */
async function mistakeAt(chat: Chat, moves: string, move: number) {
  const { ada, ben, cleo } = chat;
  const board = await chat.drop(await chat.startMatch(), moves);
  await chat.resign(moves.length % 2 === 0 ? ada : ben, board);
  await expect.poll(() => rowsOf(chat.latest(board)).flat()).toContain('Review');
  const review = await chat.press(cleo, chat.latest(board), 'Review');
  let page = await chat.press(cleo, review, 'See the mistakes');
  for (let turned = 0; turned < move && !textOf(page).includes(`Move ${move}: `); turned++)
    page = await chat.press(cleo, page, 'Next');
  return page;
}

/** All that a message says, to the eye or to a screen reader. */
const wordsOf = (message: ChatMessage) =>
  [textOf(message), ...message.attachments.map(({ description }) => description)].join('\n');

test('the lesson can be tried before any word or picture gives it away', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ben } = chat;
  const review = await chat.press(
    ben,
    await chat.drop(await chat.startMatch(), '4354617'),
    'Review',
  );
  const task = await chat.press(ben, review, 'Try again');
  const page = await chat.press(ben, task, 'Back');
  expect(textOf(task)).toContain('Move 6, again');
  for (const view of [review, task, page])
    expect(wordsOf(view)).not.toMatch(/column 7|[ ,]7\b|block|Marked|Replay of/);
  for (const view of [review, page]) expect(wordsOf(view)).toMatch(/after move 6.*A cross marks/);
  expect(textOf(await chat.press(ben, task, '7'))).toContain('Yes, column 7');

  const why = await chat.press(ben, task, 'Show why');
  expect(textOf(why)).toContain("Ben did not block Ada's three across columns 4 to 6.");
  expect(
    wordsOf(why)
      .match(/column \d row \d/g)
      ?.sort(),
  ).toEqual([4, 5, 6, 7].map((column) => `column ${column} row 1`));
});

test("each player's review opens at their own lesson, even when the game is no longer stored", async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const board = await chat.drop(await chat.startMatch(), '121213561');
  for (const wait of [0, 8 * DAY]) {
    await pass(wait);
    const lessons: unknown[] = [];
    for (const reader of [chat.ada, chat.ben, chat.cleo])
      lessons.push(
        /\w+ lesson is move \d+/.exec(textOf(await chat.press(reader, board, 'Review')))?.[0],
      );
    expect(lessons).toEqual([
      'Your lesson is move 7',
      'Your lesson is move 8',
      'The lesson is move 8',
    ]);
  }
});

test('a loss with no mistake has a lesson to try, a story with a picture, and a line to step through', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ben } = chat;
  const board = await chat.drop(await chat.startMatch(), '444444562333365666122136737777755');
  const review = await chat.press(ben, board, 'Review');
  expect(textOf(review)).toMatch(/Ben: no mistakes.*Your lesson is move 24.*shortened it most/s);
  expect(rowsOf(review)).toEqual([
    ['Try again', 'Show why'],
    ['Replay', 'Analyse', 'Share'],
  ]);
  const task = await chat.press(ben, review, 'Try again');
  for (const view of [review, task]) expect(wordsOf(view)).not.toMatch(/column 7|Zugzwang|Marked/);
  expect(textOf(await chat.press(ben, task, '5'))).toContain('is not it');
  expect(textOf(await chat.press(ben, task, '7'))).toContain('Yes, column 7');
  expect(textOf(await chat.press(ben, task, 'Back'))).toContain('Your lesson is move 24');

  const story = await chat.press(ben, review, 'Show why');
  expect(wordsOf(story)).toMatch(
    /Zugzwang: Ben.*built on move 11.*7 would have held out longest.*Marked: column 5 row 4/s,
  );
  const start = await chat.press(ben, story, 'Step through it');
  expect(textOf(await chat.press(ben, start, 'Next'))).toMatch(
    /Step 1 of 23, as in the game.*Ada plays column 3\.\nThat makes a threat: .*column 5 row 4/s,
  );
  const end = await chat.press(ben, start, 'Go to the end');
  expect(textOf(end)).toMatch(/Step 23 of 23.*That makes four/s);
  expect(buttonsOf(end).filter(({ disabled }) => disabled)).toHaveLength(2);
  expect(textOf(await chat.press(ben, end, 'Back'))).toContain('Zugzwang');

  const [before, hidden] = textOf(await chat.press(ben, review, 'Share')).split('||');
  expect([before, hidden]).toEqual([
    expect.not.stringMatching(/column/),
    expect.stringMatching(/Zugzwang/),
  ]);
});

test("a mistake's line is stepped through on a board, never written as digits", async () => {
  const chat = await chatWithBot(onTestFinished);
  const { cleo } = chat;
  const why = await chat.press(cleo, await mistakeAt(chat, '4455', 4), 'Show why');
  let view = await chat.press(cleo, why, 'Step through it');
  const seen = [textOf(view)];
  for (const label of ['Next', 'Next', 'Next', 'Previous']) {
    view = await chat.press(cleo, view, label);
    seen.push(textOf(view));
  }
  expect(seen.join('')).toMatch(
    /Ada to move.*Step 1 of 3, not played.*makes a threat.*blocks a four.*makes four in a row.*Step 2 of 3/s,
  );
  for (const words of [textOf(why), ...seen]) expect(words).not.toMatch(/\d \d \d/);
});

test('losing much sooner than need be is a mistake, with or without a plain reason', async () => {
  const chat = await chatWithBot(onTestFinished);
  const page = await mistakeAt(chat, '412626', 6);
  expect(textOf(await chat.press(chat.cleo, page, 'Show why'))).toContain(
    'column 6 loses in 8; 3 or 5 held out much longer',
  );
  const view = await chat.press(chat.cleo, page, 'Try again');
  expect(textOf(await chat.press(chat.cleo, view, '6'))).toContain('is not it');
  expect(textOf(await chat.press(chat.cleo, view, '3'))).toContain('Yes, ');
});

test("a refusal names a button by the board's own label", async () => {
  const chat = await chatWithBot(onTestFinished);
  const { ada, discord } = chat;
  const message = await chat.drop(await chat.startMatch(), '44');
  discord.setLocale(ada.id, 'ru');
  const customId = `/connect4:review:${buttonId(message, '1').split(':')[1]}:44`;
  const answer = await chat.answerTo(chat.clickId(ada, message, customId));
  expect(textOf(answer)).toContain(
    translatorFor('ru').t('review.unfinished', { button: 'Review' }),
  );
});

test('Try again judges each guess in private, and leads back', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { cleo } = chat;
  const page = await mistakeAt(chat, '12', 1);
  const posted = chat.publicMessages();
  let view = await chat.press(cleo, page, 'Try again');
  expect([view.id, view.visibleTo, view.attachments]).toEqual([page.id, cleo.id, []]);
  expect(textOf(view)).toMatch(/Move 1, again.*Ada to move.*Find a better move/s);
  for (const [column, verdict] of [
    ['1', 'Column 1 loses against best play'],
    ['3', 'Column 3 only draws'],
    ['4', 'Yes, column 4 is better'],
  ] as const) {
    view = await chat.press(cleo, view, column);
    expect(textOf(view)).toContain(verdict);
  }
  expect(rowsOf(view)).toEqual([['Back', 'Show why', 'Play from here']]);
  expect(textOf(await chat.press(cleo, view, 'Back'))).toBe(textOf(page));
  expect(chat.publicMessages()).toEqual(posted);
});

// None of these changes the best result, so the columns' values alone cannot judge a guess.
test.for([
  ['a missed block', '414142', 'did not block', '4'],
  ['an open three', '4151', 'both ends open', '36'],
  ['a move under a winning cell', '2223552443', 'right under', '124567'],
  ['a missed four', '4152624', 'could have made four', '37'],
] as const)(
  'after %s, Try again takes just the moves that avoid it',
  async ([, moves, why, better]) => {
    const chat = await chatWithBot(onTestFinished);
    const page = await mistakeAt(chat, moves, moves.length);
    expect(textOf(await chat.press(chat.cleo, page, 'Show why'))).toContain(why);
    const view = await chat.press(chat.cleo, page, 'Try again');
    let taken = '';
    for (const column of '1234567')
      if (textOf(await chat.press(chat.cleo, view, column)).includes('Yes, ')) taken += column;
    expect(taken).toBe(better);
  },
);

test('Play from here starts an assisted game, with hints, that counts for nothing', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { cleo } = chat;
  const asBlack = await chat.press(cleo, await mistakeAt(chat, '4455', 4), 'Play from here');
  expect([asBlack.visibleTo, movesOf(asBlack)]).toEqual([undefined, '445']);
  expect(textOf(asBlack)).toMatch(/Computer \(hard\).*Assisted/s);
  await chat.press(cleo, asBlack, '3');
  await expect.poll(() => chat.moves(asBlack)).toMatch(/^4453\d$/);
  await chat.resign(cleo, asBlack);

  const asRed = await chat.press(cleo, await mistakeAt(chat, '4152624', 7), 'Play from here');
  await chat.press(cleo, asRed, 'Hint');
  await expect.poll(() => chat.read(asRed)).toMatch(/Hint: column \*\*[37]\*\* wins in 1/);
  await chat.press(cleo, chat.latest(asRed), '3');
  await expect.poll(() => rowsOf(chat.latest(asRed)).flat()).toContain('Review');
  expect(textOf(await chat.run(cleo, 'stats'))).not.toMatch(/1 win|1 loss/);
  const past = textOf(await chat.run(cleo, 'games', { player: cleo.id }));
  expect(past.match(/Assisted game/g)).toHaveLength(2);
});

test('in a game begun with Play from here, only later moves are judged or undone', async () => {
  const { chat, pass, settle } = await chatWithTime(onTestFinished);
  const { cleo } = chat;
  const page = await mistakeAt(chat, '121212', 6);
  const start = await chat.press(cleo, page, 'Play from here');
  expect(buttonsOf(start).find(({ label }) => label === 'Undo')?.disabled).toBe(true);
  await chat.press(cleo, start, '1');
  await settle();
  const undone = await chat.press(cleo, chat.latest(start), 'Undo');
  expect(movesOf(undone)).toBe('12121');
  const customId = buttonId(undone, 'Hint').replace('hint', 'undo');
  const refusal = await chat.answerTo(chat.clickId(cleo, undone, customId));
  expect(textOf(refusal)).toContain('nothing to undo');

  await chat.press(cleo, undone, '7');
  await settle();
  const review = await chat.press(cleo, chat.latest(start), 'Review');
  const shared = await chat.press(cleo, review, 'Share');
  await pass(8 * DAY);
  const expired = await chat.press(cleo, chat.latest(start), 'Review');
  const past = await chat.press(cleo, await chat.run(cleo, 'games', { player: cleo.id }), 'Review');
  expect(textOf(expired)).toContain('Red won');
  for (const view of [review, shared, expired, past]) {
    expect(textOf(view)).toMatch(
      /began at move 6.*: no mistakes in 1 move\n.*: 1 mistake in 1 move/s,
    );
  }
  expect(textOf(await chat.press(cleo, past, 'See the mistakes'))).toMatch(/1 of 1\nMove 6/);
});

test('a game given up where Play from here began it has nothing to review', async () => {
  const chat = await chatWithBot(onTestFinished);
  const { cleo } = chat;
  const board = await chat.press(cleo, await mistakeAt(chat, '4455', 4), 'Play from here');
  await chat.resign(cleo, board);
  await expect.poll(() => rowsOf(chat.latest(board)).flat()).toContain('Review');
  expect(textOf(await chat.press(cleo, chat.latest(board), 'Review'))).toMatch(
    /nothing to review. Use `\/connect4`/,
  );
});

test('the review of a pair’s first game waits until its players have finished the second', async () => {
  const { chat, pass } = await chatWithTime(onTestFinished);
  const { ada, ben, cleo } = chat;
  const first = await chat.drop(await chat.startMatch(ada, ben, chat.channel, { games: 2 }), '17');
  const question = await chat.press(ben, first, 'Resign');
  expect(textOf(question)).toMatch(/counts as a loss.*Game 2 is next/s);
  await chat.press(ben, question, 'Resign');
  await pass(3000);
  const reviewFor = async (reader: typeof ada) =>
    textOf(await chat.press(reader, chat.latest(first), 'Review'));
  expect(await reviewFor(ben)).toContain('Finish the game first');
  expect(await reviewFor(cleo)).toContain('Ben resigned');
  await chat.resign(ada, chat.publicMessages().at(-1) as ChatMessage);
  expect(await reviewFor(ben)).toContain('Ben resigned');
});
