import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { drawBoard } from '../../src/games/connect4/board-view.ts';
import { dailyPuzzle } from '../../src/games/connect4/puzzle/bank.ts';
import { positionAfter } from '../../src/games/connect4/rules.ts';
import { Autoplay } from '../../src/playground/autoplay/autoplay.ts';
import { sightOf } from '../../src/playground/autoplay/sight.ts';
import { wishesOf } from '../../src/playground/autoplay/wishes.ts';
import { PEOPLE } from '../../src/playground/cast.ts';
import type { Person } from '../../src/playground/discord/model.ts';
import { PlainGame } from '../games/connect4/engine/plain-search.ts';
import { MONDAY } from '../support/puzzles.ts';
import { button, logIn, many, row, setUp } from './discord/fixture.ts';

const [ada, ben, cleo] = PEOPLE as [Person, Person, Person];

/** What someone would press, on a message of Ada's. */
function wishes(person: Person, content: string, ids: string[], game = 'connect4') {
  const components = [row(...ids.map((id) => button(`${game}:1:${id}`)))];
  const sight = sightOf({ content, components, interaction: { user: ada } } as never);
  return wishesOf(person, sight, PEOPLE, () => 0.5).map(({ customId }) =>
    customId.split(':1:').slice(1).join(':1:'),
  );
}

describe('what a person would press', () => {
  test('a challenge is accepted by its guest, and an open one by anyone but its host', () => {
    const [direct, open] = [
      ['accept', 'decline', 'cancel'],
      ['accept', 'cancel'],
    ];
    expect([ada, ben, cleo].map((each) => wishes(each, `<@${ben.id}>!`, direct))).toEqual([
      [],
      ['accept'],
      [],
    ]);
    expect([ada, ben].map((each) => wishes(each, 'Anyone?', open))).toEqual([[], ['accept']]);
  });

  test('a lobby is joined and never started, and a full table is left alone', () => {
    const lobby = ['join', 'leave', 'start'];
    const eight = PEOPLE.slice(4)
      .map(({ name }) => name)
      .join('、');
    expect(wishes(ben, 'Ada', lobby, 'dice')).toEqual(['join']);
    expect(wishes(ben, eight, lobby, 'dice')).toEqual([]);
    expect(wishes(ben, eight, lobby, 'tournament')).toEqual(['join']);
    expect(wishes(ben, eight, ['check-in', 'leave'], 'tournament')).toEqual(['check-in']);
  });

  test.each([
    ['wins', ['b......', 'b.r....', 'bbrrr..'], 6],
    ['blocks', ['b......', 'b.....r', 'b..r..r'], 1],
    ['gives no win away', ['bbb....', 'rrb..rr'], 5],
    ['opens in the middle', [], 4],
  ])('red %s', (_, bottom, column) => {
    const sprites = { r: 'red_last', b: 'black', '.': 'empty' };
    const rows = [...many(6 - bottom.length, () => '.......'), ...bottom];
    const board = rows.join('\n').replace(/./g, (cell) => `<:${sprites[cell]}_ab12:9>`);
    const content = `<@${ada.id}> <@${ben.id}>\n${board}\n**Du bist dran, <@${ada.id}>**`;
    const drops = many(7, (index) => `drop:5:${index + 1}`);
    expect(wishes(ada, content, drops)).toEqual([`drop:5:${column}`]);
    expect(wishes(ben, content, drops)).toEqual([]);
  });

  test.each([
    ['`5 2 5 1` · …', ['pick:3:2', 'pick:3:4', 'reroll:3', 'keep:3']],
    ['`5 2 6 1` · …', ['pick:3:3', 'pick:3:4', 'reroll:3', 'keep:3']],
    ['`5 2 5 2` · …', ['keep:3']],
    ['`5 2 5 1` · ✓', []],
  ])('at a table with %s', (own, pressed) => {
    const content = `Ada +1\n-# \`1 2 3 4\` · …\n**Ben** -2\n-# ${own}`;
    const ids = [...many(4, (index) => `pick:3:${index + 1}`), 'reroll:3', 'keep:3', 'odds:3'];
    expect(wishes(ben, content, ids, 'dice')).toEqual(pressed);
    expect(wishes(cleo, content, ids, 'dice')).toEqual([]);
  });
});

test('the others click once each, only while it is on and a page is open, and never as a visitor', async () => {
  const { discord, post } = await setUp();
  await logIn(discord);
  await post({ components: [row(button('tournament:1:join'))] });
  const click = vi
    .spyOn(discord, 'click')
    .mockReturnValue({ answered: Promise.resolve({ type: 6 }) } as never);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const clickersAfter = async (ms: number) => {
    await vi.advanceTimersByTimeAsync(ms);
    return click.mock.calls.map(([{ user }]) => user.name);
  };

  const autoplay = new Autoplay(discord, () => 0.5);
  const leave = autoplay.reserve(ada.id);
  expect(await clickersAfter(20_000)).toEqual([]);
  leave();
  autoplay.turn(true);
  expect(await clickersAfter(20_000)).toEqual([]);

  autoplay.reserve(ada.id);
  expect(await clickersAfter(1000)).toEqual([]);
  const leaveBen = autoplay.reserve(ben.id);
  expect(await clickersAfter(20_000)).toEqual(['Cleo']);
  leaveBen();
  expect(await clickersAfter(20_000)).toEqual(['Cleo', 'Ben']);
});

test('the others find the first move of each daily puzzle of a week', () => {
  for (let day = MONDAY; day < MONDAY + 7; day++) {
    const { moves, winIn } = dailyPuzzle(day);
    const board = drawBoard(positionAfter(moves), ({ name }) => `<:${name}_ab12:9>`);
    const drops = many(7, (index) => button(`/puzzle:drop:daily:1:0:1:${index + 1}`));
    const sight = sightOf({
      content: board,
      components: [row(...drops)],
      visibleTo: ben.id,
    } as never);
    const [wish] = wishesOf(ben, sight, PEOPLE, () => 0.5);
    expect(new PlainGame(moves).moveWins(Number(wish?.customId.at(-1)), winIn)).toBe(true);
  }
});
