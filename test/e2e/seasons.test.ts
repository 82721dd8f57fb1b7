import { expect, onTestFinished, test, vi } from 'vitest';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { keys } from '../../src/records/keys.ts';
import { addMonths, endOfMonth, monthIn } from '../../src/records/months.ts';
import { podiumKind } from '../../src/records/podium.ts';
import { addDailySolve } from '../../src/records/season-points.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { runBot } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { fail, onDay, solve, stats } from '../support/puzzles.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { backupOf, restoredElsewhere, storedText } from '../support/stored.ts';
import { DAY, MINUTE } from '../support/time.ts';
import { champion, Night } from '../tournaments/night.ts';

const WAIT = { timeout: 20_000, interval: 50 };
const labelsOf = (message: ChatMessage) => buttonsOf(message).map(({ label }) => label);
const hallOf = (chat: Chat) => chat.run(chat.ada, 'leaderboard', { game: 'hall-of-fame' });
const closingPosts = (chat: Chat) =>
  chat.publicMessages().filter((message) => textOf(message).includes('season is over'));

/** Presses Download, and gives each file's lines after its heading. */
async function filesFrom(chat: Chat, user: Person, message: ChatMessage) {
  const answer = await chat.press(user, message, 'Download');
  expect(answer.visibleTo).toBe(user.id);
  const linesOf = (id: string) => String(chat.discord.image(id)?.data).split('\r\n').slice(1, -1);
  return answer.attachments.map(({ id }) => linesOf(id));
}

async function forgetMe(chat: Chat, user: Person, stored: () => Promise<string>) {
  await chat.press(user, await chat.run(user, 'forget-me'), 'Delete');
  await vi.waitUntil(async () => !(await stored()).includes(user.id), WAIT);
  expect(await stored()).not.toContain(user.name);
}

async function club(store?: 'redis') {
  const stage = await onDay(undefined, store);
  const { chat, discord, now } = stage;
  const guildId = chat.channel.guildId ?? '';
  const month = monthIn('UTC', now());
  return {
    ...stage,
    guildId,
    month,
    earn: (player: Person, tries = 1) =>
      transact(stage.store(), bucketOf(guildId), (transaction) =>
        addDailySolve(transaction, { guildId, player, day: 1, tries }, 'UTC', now()),
      ),
    skipTo: (moment: number) => discord.skip(moment - now()),
    /** Lets a wait in line for a post go by. */
    until: <T>(find: () => T | Promise<T>) =>
      vi.waitUntil(() => {
        discord.skip(1000);
        return find();
      }, WAIT),
  };
}

test('/leaderboard shows the ratings until someone has points, and then the season', async () => {
  const { chat } = await club();
  const { ada, ben, cleo } = chat;
  const ratings = await chat.run(ada, 'leaderboard');
  expect(textOf(ratings)).toContain('Connect Four leaderboard');
  const empty = await chat.press(ada, ratings, 'Season');
  expect(textOf(empty)).toMatch(/no points this season.*3 points on the first try/s);
  expect(labelsOf(empty)).toEqual(['Ratings', 'Hall of fame']);
  expect(textOf(await chat.press(ada, empty, 'Hall of fame'))).toContain('Nobody is here yet');

  expect(textOf(await solve(chat, ada))).toContain('+3 season points');
  await solve(chat, ben, await fail(chat, ben));
  await solve(chat, cleo);
  const season = await chat.run(ben, 'leaderboard');
  expect(textOf(season)).toMatch(
    /`#1` \*\*Cleo\*\*: 3 points\n`#1` \*\*Ada\*\*: 3 points\n`#3` \*\*Ben\*\*: 2 points\nYour place: `#3`/,
  );
  expect((await filesFrom(chat, ben, season))[0]?.at(-1)).toBe(`3,"Ben","<@${ben.id}>",2,2,0,1`);
  for (const shown of [
    await chat.press(ben, season, 'Ratings'),
    await chat.run(ben, 'leaderboard', { game: 'connect4' }),
  ])
    expect(textOf(shown)).toContain('Connect Four leaderboard');

  const dm = chat.place('Ada and Ben');
  expect(labelsOf(await chat.run(ada, 'leaderboard', {}, dm))).toEqual([]);
  expect(textOf(await chat.run(ada, 'leaderboard', { game: 'season' }, dm))).toContain(
    'belong to a server',
  );
});

test("two processes close a season at the server's midnight, with one quiet post", async () => {
  const { chat, env, month, earn, skipTo, until, stored } = await club('redis');
  const { ada, ben, cleo } = chat;
  await (await runBot(onTestFinished, env)).published;
  await solve(chat, ben);
  await earn(cleo, 2);
  const rating = /\d{4}/.exec(await stats(chat, ben))?.[0];
  await chat.run(ada, 'settings', { puzzle_channel: chat.channel.id, timezone: 'Asia/Tokyo' });
  skipTo(endOfMonth('Asia/Tokyo', month) + MINUTE);
  const post = await until(() => closingPosts(chat)[0]);
  await until(async () => !(await stored()).includes('closing:'));
  expect(closingPosts(chat)).toHaveLength(1);
  expect(textOf(post)).toContain('2 players earned points.\n🥇 Ben: 3 points\n🥈 Cleo: 2 points');
  expect(post.pinged).toEqual([]);
  expect(textOf(await chat.run(ben, 'leaderboard'))).toContain('no points this season');
  expect(await stats(chat, ben)).toContain(rating);

  await forgetMe(chat, ben, stored);
  const hall = await chat.press(cleo, post, 'Hall of fame');
  expect(hall.visibleTo).toBe(cleo.id);
  expect(textOf(hall)).toContain('🥇 A former player: 3 points\n🥈 Cleo');
  expect(await filesFrom(chat, cleo, hall)).toEqual([
    ['1,"A former player",,3,,,', `2,"Cleo","<@${cleo.id}>",2,2,0,1`],
  ]);
});

test.for(['lose-reply', 'drop'] as const)(
  'after months away it posts once, even if its first try ends in a %s and a long outage',
  async (effect) => {
    const { chat, discord, earn, until, stored, restart } = await club();
    await earn(chat.ben);
    await chat.run(chat.ada, 'settings', { puzzle_channel: chat.channel.id, hour: 23 });
    let isHit = false;
    const onHit = () => {
      isHit = true;
    };
    discord.fault({ method: 'POST', path: /channels\/\d+\/messages$/, effect, onHit });
    discord.skip(100 * DAY);
    await until(() => isHit);
    await restart();
    discord.skip(30 * MINUTE);
    await until(async () => !(await stored()).includes('closing:'));
    expect(closingPosts(chat)).toHaveLength(1);
  },
);

test('the hall of fame pages, fits the longest names, and goes with /reset', async () => {
  const { chat, store, stored, guildId, month, earn } = await club();
  const { ada, ben } = chat;
  await earn(ben);
  const people = Array.from({ length: 30 }, () => ({ id: ben.id, name: '_'.repeat(32) }));
  await transact(store(), bucketOf(guildId), async (transaction) => {
    for (let back = 1; back <= 7; back++) {
      const of = { month: addMonths(month, -back) };
      const steps = [
        { place: 1, points: 193, people: people.slice(0, 2) },
        { place: 3, points: 192, people },
      ];
      const podium = { of, endedAt: endOfMonth('UTC', of.month), players: 32, steps };
      transaction.put(podiumKind, keys.podium(guildId, of.month), podium);
    }
  });
  const first = await hallOf(chat);
  const seasonsOn = (page: ChatMessage) => textOf(page).match(/Season: .*/g) ?? [];
  const second = await chat.press(ben, first, 'Next');
  expect([first, second].map((page) => seasonsOn(page).length)).toEqual([5, 2]);
  expect(new Set([first, second].flatMap(seasonsOn)).size).toBe(7);
  expect(textOf(second)).toMatch(/and 27 more: 192 points.*Page 2 of 2/s);

  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(await stored()).not.toMatch(/^(season|points|podium):/m);
  expect(textOf(await chat.press(ben, second, 'Download'))).toContain('nothing to download');
  expect(textOf(await chat.press(ben, second, 'Previous'))).toContain('Nobody is here yet');
});

test('a refused upload says so', async () => {
  const { chat, discord, earn } = await club();
  await earn(chat.ben);
  const season = await chat.run(chat.ben, 'leaderboard');
  discord.fault({ method: 'PATCH', path: /webhooks/, effect: { status: 403, code: 50013 } });
  const answer = textOf(await chat.press(chat.ben, season, 'Download'));
  expect(answer).toMatch(/couldn't send `season-[\d-]+\.csv`.*Attach Files/s);
  expect(answer).not.toContain('picture');
});

test('a tournament earns points, and its podium and files outlive it', async () => {
  const { night, chat, discord, env, ada } = await Night.start(onTestFinished);
  const stored = async () => (night.bot ? storedText(night.bot.store) : '');
  const [sum, bond] = [discord.addPerson('=1+1'), discord.addPerson('Бонд')];
  const lobby = await night.begin([sum, bond], { name: 'Friday *cup*' });
  await night.win(await night.board(lobby, 1), sum);
  await night.says(lobby, champion(sum));
  expect(textOf(await chat.run(sum, 'leaderboard'))).toMatch(/=1\+1\*\*: 4 points.*: 2 points/s);
  const files = [
    [`1,"'=1+1","<@${sum.id}>",2,1,`, `2,"Бонд","<@${bond.id}>",0,1,`],
    [`1,1,"'=1+1","Бонд","Red won",,"1 2 1 2 1 2 1"`],
  ];
  expect(await filesFrom(chat, ada, chat.latest(lobby))).toEqual(files);

  discord.skip(40 * DAY);
  await vi.waitUntil(async () => !/^game:|"open"|"counting"/m.test(await stored()), WAIT);
  const backup = night.bot ? await backupOf(night.bot.store) : '';
  await night.bot?.stop();
  await night.runBot(onTestFinished, await restoredElsewhere(onTestFinished, env, backup));
  expect(textOf(await hallOf(chat))).toMatch(/Season: .*Friday \\\*cup.*🥇 =1\+1\n🥈 Бонд/s);
  expect(closingPosts(chat)).toEqual([]);
  expect(await filesFrom(chat, ada, chat.latest(lobby))).toEqual(files);

  await forgetMe(chat, bond, stored);
  expect((await filesFrom(chat, ada, chat.latest(lobby))).flat().slice(1)).toEqual([
    '2,"A former player",,0,1,',
    `1,1,"'=1+1","A former player","Red won",,"1 2 1 2 1 2 1"`,
  ]);

  discord.skip(330 * DAY);
  await vi.waitUntil(async () => !/^sheet:.*"moves"/m.test(await stored()), WAIT);
  const late = await chat.press(ada, chat.latest(lobby), 'Download');
  expect([late.attachments.length, textOf(late)]).toEqual([1, expect.stringContaining('a year')]);
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records' }), 'Reset');
  expect(await stored()).not.toMatch(/^(season|points|podium|sheet):/m);
});
