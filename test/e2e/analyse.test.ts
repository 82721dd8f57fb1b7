import { expect, onTestFinished, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { STORES } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { buttonsOf, movesOf, rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime } from '../support/time.ts';

const TIE = '441762455537467554571241637733332612611622';
const OWN_GAME = 'Finish the game first';
const OWN_PUZZLE = 'Solve the puzzle first';

const resultsOf = (message: ChatMessage) =>
  [...textOf(message).matchAll(/Column \d: ([\w ]+)/g)].map(([, result]) => result);
const disabledOn = (message: ChatMessage) =>
  buttonsOf(message).flatMap(({ disabled, label }) => (disabled ? label : []));
const mirrored = (moves: string) => moves.replace(/\d/g, (column) => `${8 - Number(column)}`);

async function pressAll(chat: Chat, first: ChatMessage, ...labels: string[]) {
  let view = first;
  for (const label of labels) view = await chat.press(chat.ada, view, label);
  return view;
}

test('it privately gives each column its exact result, with the best in bold', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const empty = await chat.run(chat.ada, 'analyse');
  expect(empty.visibleTo).toBe(chat.ada.id);
  expect(resultsOf(empty).join()).toBe(
    'loses in 20,loses in 21,draws,wins in 21,draws,loses in 21,loses in 20',
  );
  expect(textOf(empty).match(/(?<=\*\*Column )\d/g)).toEqual(['4']);
  expect(rowsOf(empty)).toEqual([
    ['1', '2', '3', '4'],
    ['5', '6', '7'],
    ['Back', 'Next', 'Play from here'],
  ]);
  expect(disabledOn(empty)).toEqual(['Back', 'Next']);

  const later = await pressAll(chat, empty, '4', '4', '5', '3');
  expect(later.id).toBe(empty.id);
  expect(resultsOf(later)).toEqual([15, 15, 18, 17, 16, 18, 18].map((n) => `loses in ${n}`));
  expect(textOf(later).match(/(?<=\*\*Column )\d/g)).toEqual(['3', '6', '7']);
  expect(movesOf(await pressAll(chat, later, 'Back'))).toBe('445');
  expect(chat.publicMessages()).toEqual([]);
});

test('it reads what solve reads, and names the cause of what it cannot', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const analyse = (moves: string) => chat.run(chat.ada, 'analyse', { moves });
  for (const written of [
    'Moves: 4 4 5 3',
    '1. d1 d2 2. e1 c1',
    '4453,win',
    'https://connect4.example/?pos=4453',
    'https://fours.example/analyse?moves=4453',
  ]) {
    expect(movesOf(await analyse(written)), written).toBe('4453');
  }
  for (const [written, cause] of Object.entries({
    '4 4': 'It is unclear which numbers are the moves.',
    '… 4 5 3': 'Some moves are left out.',
    ',4': 'The moves must come first.',
    'd1 d1': 'Move 2 cannot land on d1.',
    '4480': 'Move 3 is not a column from 1 to 7.',
    '@everyone': 'Move 1 is not a column from 1 to 7.',
    '1111111': 'Move 7 is in column 1, which is full.',
    '12121212': 'Move 8 comes after the game was won.',
  })) {
    const refusal = await analyse(written);
    expect(refusal.visibleTo).toBe(chat.ada.id);
    expect(textOf(refusal)).toBe(`${cause} Write the columns played, 1 to 7, like 4453.`);
  }
});

test('it follows a game to its end, and back', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const won = await chat.run(chat.ada, 'analyse', { moves: '1212121' });
  expect(textOf(won)).toContain('Red wins with four in a row');
  expect(rowsOf(won)).toEqual([['Back', 'Next', 'Play from here']]);
  expect(disabledOn(won)).toEqual(['Next', 'Play from here']);
  const before = resultsOf(await pressAll(chat, won, 'Back'));
  expect([before[0], before[2]]).toEqual(['wins in 1', 'loses in 1']);

  const last = await pressAll(chat, await chat.run(chat.ada, 'analyse', { moves: TIE }), 'Back');
  expect(resultsOf(last).join()).toBe('full,draws,full,full,full,full,full');
  expect(textOf(await pressAll(chat, last, '2'))).toContain("It's a tie");
});

test('a review leads to any move, and a side line leads back to the game', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const review = await pressAll(
    chat,
    await chat.drop(await chat.startMatch(), '4455667'),
    'Review',
  );
  let view = await pressAll(chat, review, 'Analyse');
  expect([view.id === review.id, view.visibleTo]).toEqual([false, chat.ada.id]);
  // Ada's own lesson is move 3.
  expect(movesOf(view)).toBe('44');
  view = await pressAll(chat, view, '1');
  expect(disabledOn(view)).toEqual(['Next']);
  view = await pressAll(chat, view, 'Back', ...Array(5).fill('Next'));
  expect(movesOf(view)).toBe('4455667');

  const why = await pressAll(chat, review, 'Show why', 'Analyse');
  expect(movesOf(why)).toBe('44');
});

test('Play from here starts an assisted game, which may be analysed', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const view = await chat.run(chat.ada, 'analyse', { moves: '445' });
  const board = await pressAll(chat, view, 'Play from here');
  expect([board.visibleTo, movesOf(board)]).toEqual([undefined, '445']);
  expect(textOf(board)).toMatch(new RegExp(`Assisted.*<@${chat.ada.id}>, your turn`, 's'));
  expect(resultsOf(await chat.run(chat.ada, 'analyse', { moves: '445' }))).toHaveLength(7);
});

test.for(STORES)(
  'on %s, it helps nobody in their own rated game, wherever they ask',
  async (store) => {
    const { chat, settle } = await chatWithTime(onTestFinished, { store });
    const { ada, ben, cleo } = chat;
    const analyse = (moves: string, user = ada, channel = chat.channel) =>
      chat.run(user, 'analyse', { moves }, channel);
    const earlier = await analyse('4453');
    const board = await chat.drop(await chat.startMatch(), '4453');

    // Itself, in another order, mirrored, further on, a move short by either order, and earlier.
    for (const moves of ['4453', '5344', mirrored('4453'), '44531', '534412', '445', '534', '44']) {
      expect(textOf(await analyse(moves)), moves).toContain(OWN_GAME);
    }
    for (const channel of [chat.place('Fours'), chat.place('Ada and Ben'), chat.place('library')]) {
      expect(textOf(await analyse('4453', ada, channel)), channel.name).toContain(OWN_GAME);
    }
    expect(textOf(await analyse('4453', ben))).toContain(OWN_GAME);
    expect(textOf(await pressAll(chat, await analyse('53'), '4'))).toContain(OWN_GAME);
    for (const label of ['1', 'Back', 'Play from here']) {
      const refusal = await pressAll(chat, earlier, label);
      expect([refusal.visibleTo, textOf(refusal)]).toEqual([
        ada.id,
        expect.stringContaining(OWN_GAME),
      ]);
    }

    expect(resultsOf(await chat.run(ada, 'analyse'))).toHaveLength(7);
    expect(resultsOf(await analyse('4454'))).toHaveLength(7);
    expect(resultsOf(await analyse('4453', cleo))).toHaveLength(7);
    await chat.resign(ada, board);
    await settle();
    expect(resultsOf(await analyse('4453'))).toHaveLength(7);
  },
);

test('a friendly game may be analysed', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  await chat.drop(await chat.startMatch(chat.ada, chat.ben, chat.channel, { rated: false }), '44');
  expect(resultsOf(await chat.run(chat.ada, 'analyse', { moves: '44' }))).toHaveLength(7);
});

test('it keeps a puzzle from its solver until it is solved', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const { ada, ben } = chat;
  let puzzle = await chat.run(ada, 'puzzle');
  const start = movesOf(puzzle) ?? '';
  const analyse = (moves: string) => chat.run(ada, 'analyse', { moves }, chat.place('Fours'));
  for (const moves of [start, mirrored(start), start.slice(0, -1)]) {
    expect(textOf(await analyse(moves))).toContain(OWN_PUZZLE);
  }
  expect(resultsOf(await analyse(start.slice(0, 2)))).toHaveLength(7);

  // Ben has not started it, and his analysis agrees with the puzzle at each move.
  while (!textOf(puzzle).includes('Solved')) {
    const view = await chat.run(ben, 'analyse', { moves: movesOf(puzzle) ?? '' });
    const [, column = ''] = /\*\*Column (\d): wins/.exec(textOf(view)) ?? [];
    puzzle = await chat.press(ada, puzzle, column);
  }
  expect(resultsOf(await analyse(start))).toHaveLength(7);
});

test('every board ties each column button to its head, and sets the buttons apart', async () => {
  const { chat } = await chatWithTime(onTestFinished);
  const finished = await chat.drop(await chat.startMatch(), '1212131');
  const boards = [
    await pressAll(chat, finished, 'Review', 'Try again'),
    await chat.run(chat.ada, 'analyse'),
    await chat.run(chat.ada, 'puzzle'),
    await chat.run(chat.ada, 'connect4', { computer: 'easy' }),
  ];
  for (const board of boards) {
    const faces = buttonsOf(board).flatMap(({ label, emoji }) =>
      emoji ? `${label} ${emoji.name?.slice(0, 7)}` : [],
    );
    expect(faces).toEqual([1, 2, 3, 4, 5, 6, 7].map((column) => `${column} shape_${column}`));
    expect(rowsOf(board).length).toBeLessThanOrEqual(3);
    expect(textOf(board)).toMatch(/(<:\w+:\d+>){7}\n(-# Pick a column|.*Column 1: )/);
  }
});
