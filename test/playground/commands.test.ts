import { describe, expect, test } from 'vitest';
import type { Role } from '../../src/playground/discord/model.ts';
import { complete, typingIn } from '../../src/playground/page/commands/complete.ts';
import type { CommandScope } from '../../src/playground/page/commands/options.ts';
import { parseCommand } from '../../src/playground/page/commands/parse.ts';
import { starters } from '../../src/playground/page/commands/starters.ts';

const ada = { id: '1', name: 'Ada', username: 'ada' };
const ben = { id: '2', name: 'Ben', username: 'benjamin' };
const sides = ['me', 'them', 'random'].map((name) => ({ name, value: name }));
const games = [{ name: 'Connect Four', value: 'connect4' }];

const here = { id: '5', name: 'games', guildId: '4' };

const scope: CommandScope = {
  channel: here,
  channels: [
    here,
    { ...here, id: '6', name: 'general' },
    { ...here, id: '7', name: 'gossip', parentId: '5' },
    { id: '8', name: 'garden', guildId: '3' },
  ],
  roles: [{ id: '10', guildId: '4', name: 'Game night' } as Role],
  viewer: ada,
  people: [ada, ben],
  bot: { id: '9', name: 'Fours', username: 'fours', bot: true },
  commands: [
    { name: 'dice', description: 'Roll', options: [] },
    {
      name: 'connect4',
      description: 'Challenge',
      options: [
        { type: 6, name: 'opponent', description: 'Who' },
        { type: 3, name: 'first', description: 'Who starts', choices: sides },
        { type: 5, name: 'rated', description: 'Whether it counts' },
      ],
    },
    {
      name: 'top',
      description: 'Rank',
      options: [
        { type: 3, name: 'game', description: 'Which', required: true, choices: games },
        { type: 4, name: 'page', description: 'Where', min_value: 1, max_value: 9 },
        { type: 7, name: 'in', description: 'Which channel', channel_types: [0] },
        { type: 3, name: 'title', description: 'Any text', autocomplete: true },
        { type: 8, name: 'ping', description: 'Which role' },
      ],
    },
  ],
};

describe('parseCommand', () => {
  test.each([
    ['/dice', 'dice', {}],
    ['  /DICE  ', 'dice', {}],
    ['/connect4', 'connect4', {}],
    ['/connect4 @Ben', 'connect4', { opponent: '2' }],
    ['/connect4 benjamin', 'connect4', { opponent: '2' }],
    ['/connect4 @Fours', 'connect4', { opponent: '9' }],
    ['/connect4 opponent: Ben', 'connect4', { opponent: '2' }],
    ['/connect4 opponent:@Ben first:them', 'connect4', { opponent: '2', first: 'them' }],
    ['/connect4 random @ben', 'connect4', { opponent: '2', first: 'random' }],
    ['/connect4 rated: False', 'connect4', { rated: false }],
    ['/top game:"Connect Four" page:2', 'top', { game: 'connect4', page: 2 }],
    ['/top connect4 in:#general', 'top', { game: 'connect4', in: '6' }],
    ['/top connect4 title:"a: b"', 'top', { game: 'connect4', title: 'a: b' }],
    ['/top title:Friday 20:00 game:connect4', 'top', { game: 'connect4', title: 'Friday 20:00' }],
    ['/top connect4 title: São Paulo ', 'top', { game: 'connect4', title: 'São Paulo' }],
    ['/top connect4 @game-night', 'top', { game: 'connect4', ping: '10' }],
  ])('reads %j', (text, name, options) => {
    expect(parseCommand(text, scope)).toEqual({ name, options });
  });

  test.each([
    ['/chess', 'There is no /chess command. Try /dice, /connect4 or /top.'],
    ['/dice 4', '/dice takes no options.'],
    ['/connect4 @Zed', 'The opponent option takes @Ben, @Ada or @Fours, not “@Zed”.'],
    ['/connect4 first:you', 'The first option takes me, them or random, not “you”.'],
    ['/connect4 first: rated:true', 'The first option takes me, them or random.'],
    ['/connect4 foe:@Ben', '/connect4 has no foe option. Try opponent, first or rated.'],
    ['/connect4 @Ben opponent:@Ada', 'The opponent option is given twice.'],
    ['/connect4 @Ben me true now', '/connect4 has no option left for “now”.'],
    ['/top', '/top needs its game option.'],
    ['/top connect4 page:1.5', 'The page option takes a whole number from 1 to 9, not “1.5”.'],
    ['/top connect4 page:10', 'The page option takes a whole number from 1 to 9, not “10”.'],
    ['/top connect4 in:#garden', 'The in option takes #games or #general, not “#garden”.'],
  ])('explains what is wrong with %j', (text, error) => {
    expect(parseCommand(text, scope)).toEqual({ error });
  });

  test('says so when the bot has registered nothing', () => {
    expect(parseCommand('/dice', { ...scope, commands: [] })).toEqual({
      error: 'Fours has no commands yet.',
    });
  });
});

describe('complete', () => {
  test.each([
    ['hello', []],
    ['/', ['/dice', '/connect4', '/top']],
    ['/c', ['/connect4', '/dice']],
    ['/dice ', []],
    ['/chess ', []],
    ['/connect4 ', ['opponent:', 'first:', 'rated:']],
    ['/connect4 @', ['@Ben', '@Ada', '@Fours']],
    ['/connect4 opponent: b', ['@Ben']],
    ['/connect4 @Ben ', ['first:', 'rated:']],
    ['/connect4 @Ben ra', ['rated:', 'random']],
    ['/connect4 first:', ['me', 'them', 'random']],
    ['/connect4 rated:', ['true', 'false']],
    ['/connect4 first:nobody ', []],
    ['/top in:g', ['#games', '#general']],
    ['/top game:', ['connect4']],
  ])('after %j offers %j', (text, labels) => {
    expect(complete(text, scope).map(({ label }) => label)).toEqual(labels);
  });

  test.each([
    ['/con', '/connect4 '],
    ['/connect4 op', '/connect4 opponent:'],
    ['/connect4 @b', '/connect4 opponent:@Ben '],
    ['/connect4 @Ben first: th', '/connect4 @Ben first:them '],
  ])('turns %j into %j', (text, completed) => {
    expect(complete(text, scope)[0]?.text).toBe(completed);
  });
});

test('the bot is asked to complete only the option that is being typed', () => {
  expect(typingIn('/top page:2 title:sao pa', scope)).toEqual({
    name: 'top',
    options: { page: 2, title: 'sao pa' },
    focused: 'title',
    head: '/top page:2 title:',
  });
  for (const text of ['/top title:Tokyo ', '/top title:Tokyo page:', '/top title:"a b"', 'title:'])
    expect(typingIn(text, scope)).toBeUndefined();
});

test('starters use only options that exist, and challenge the other player', () => {
  expect(starters({ ...scope, viewer: ben })).toMatchObject([
    { text: '/connect4 @Ada', options: { opponent: '1' } },
    { text: '/dice', options: {} },
  ]);
});
