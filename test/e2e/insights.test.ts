import { expect, onTestFinished, test, vi } from 'vitest';
import { kinds } from '../../src/app/documents.ts';
import { systemTime } from '../../src/base/time.ts';
import { insightsKey, insightsKind } from '../../src/games/connect4/insights/stored.ts';
import { EngineClient, EngineUnavailable } from '../../src/games/connect4/worker/client.ts';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { indexes } from '../../src/records/keys.ts';
import { eraseListed } from '../../src/scheduler/jobs/erase.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { runBot, type Scene, STORES, setStage } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import { storeHistories } from '../support/histories.ts';
import { pageSettings } from '../support/pages.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { movedByBackup, storedText } from '../support/stored.ts';

/** Red wins each. In the first, black's last move fails to block column 1. */
const GAMES = ['1212131', '4455667', '4354617', '1122334'];
const SOON = { timeout: 20_000 };
const judgeForReal = Reflect.get(EngineClient.prototype, 'judgeGame');

async function scene(games: string[], { store: name, env: more }: Scene = {}) {
  const { chat, env } = await setStage(onTestFinished, name);
  const bot = await runBot(onTestFinished, { ...env, ...more });
  await bot.published;
  if (games.length > 0) await storeHistories(chat, bot.store, games);
  const judge = vi.spyOn(EngineClient.prototype, 'judgeGame');
  onTestFinished(() => judge.mockRestore());
  return { chat, env, bot, judge, store: bot.store };
}

async function ask(chat: Chat, viewer: Person, player = viewer) {
  return chat.press(viewer, await chat.run(viewer, 'stats', { player: player.id }), 'Insights');
}

async function finished(chat: Chat, message: ChatMessage) {
  await expect.poll(() => chat.read(message), SOON).toContain('Commonest mistakes');
  return chat.latest(message);
}

const insightsOf = async (chat: Chat, viewer: Person, player = viewer) =>
  finished(chat, await ask(chat, viewer, player));

const labelsOf = (message: ChatMessage) =>
  buttonsOf(message).flatMap(({ label, disabled }) => (disabled ? [] : label));

test('/stats leads to insights, and a game is judged once, when first asked about', async () => {
  const { chat, judge, store } = await scene([]);
  const { ada, ben, cleo } = chat;
  expect(labelsOf(await chat.run(ben, 'stats'))).not.toContain('Insights');
  await chat.drop(await chat.startMatch(), '1212131');
  await chat.run(ben, 'stats');
  expect(await storedText(store)).not.toContain('insights:');
  expect(judge).not.toHaveBeenCalled();

  const [own, others] = await Promise.all([insightsOf(chat, ben), insightsOf(chat, cleo, ben)]);
  expect([own.visibleTo, others.visibleTo]).toEqual([ben.id, cleo.id]);
  expect(textOf(own)).toMatch(
    /Your insights.*As black: \*\*\d+%\*\* in 1 game.*Column 1: <:black\S+ 0–1–0.*Not blocking a three\*\* ×1/s,
  );
  expect(textOf(others)).toMatch(/Ben's insights.*Not blocking a three/s);
  expect([labelsOf(own), labelsOf(others)]).toEqual([['Practise'], []]);
  expect(textOf(await insightsOf(chat, ada))).toMatch(/As red.*Column 1: <:red\S+ 1–0–0/s);
  expect(judge.mock.calls).toEqual([['1212131', 0]]);

  await chat.drop(await chat.startMatch(ben, ada), '4455667', ben, ada);
  expect(textOf(await insightsOf(chat, ben))).toContain('From 2 Connect Four games');
  expect(judge).toHaveBeenCalledTimes(2);
});

test.for(STORES)('on %s, progress shows, and a restart half way finishes it', async (name) => {
  const { chat, env, bot, judge } = await scene(GAMES, { store: name });
  let isBusy = true;
  const judged: string[] = [];
  judge.mockImplementation(function (this: EngineClient, moves, given) {
    if (isBusy && judged.length === 2) return Promise.reject(new EngineUnavailable('Busy'));
    judged.push(moves);
    return judgeForReal.call(this, moves, given);
  });
  const waiting = await ask(chat, chat.ada);
  expect(textOf(waiting)).toMatch(/Games checked: [0-2] of 4/);
  await expect.poll(() => judged, SOON).toHaveLength(2);
  await bot.stop();

  isBusy = false;
  const { store } = await runBot(onTestFinished, env);
  expect(textOf(await finished(chat, waiting))).toContain('From 4 Connect Four games');
  expect(judged).toEqual(GAMES);
  // The viewer's token is not kept, and nothing wakes again.
  await expect.poll(() => storedText(store), SOON).not.toMatch(/"work"/);
});

test('Practise serves a mistake until it is right at the first try', async () => {
  const env = await pageSettings();
  const { chat } = await scene(GAMES.slice(0, 1), { env });
  const { ben } = chat;
  const first = await chat.press(ben, await insightsOf(chat, ben), 'Practise');
  expect(textOf(first)).toMatch(/Move 6 of your game against Ada.*You play black/s);
  expect(JSON.stringify(first)).not.toMatch(/blocking|analyse/i);

  const wrong = await chat.press(ben, first, '3');
  expect(textOf(wrong)).toContain('Column 3 is what you played then');
  expect(labelsOf(wrong)).not.toContain('3');
  // Opening it afresh is no new first try.
  const reopened = await chat.press(ben, await insightsOf(chat, ben), 'Practise');
  expect(textOf(reopened)).toBe(textOf(wrong));
  let view = await chat.press(ben, wrong, '1');
  expect(textOf(view)).toMatch(/Yes, column 1 is better.*Not blocking a three.*comes back/s);
  expect(buttonsOf(view)).toContainEqual(
    expect.objectContaining({ url: `${env.PUBLIC_URL}/analyse?moves=1212131&at=5&lang=en` }),
  );
  await chat.doubleTap(ben, view, 'Next', '2');
  view = chat.latest(view);
  // Nor is a click on an earlier attempt's view a guess in this one.
  expect(textOf(await chat.press(ben, reopened, '2'))).toBe(textOf(view));
  expect(textOf(view)).toContain('Find a better move');

  const answers = new Map([['6', '1']]);
  const learnt: string[] = [];
  while (!textOf(view).includes('put every mistake right')) {
    if (labelsOf(view).includes('Next')) view = await chat.press(ben, view, 'Next');
    const [, move = ''] = /Move (\d+)/.exec(textOf(view)) ?? [];
    if (answers.has(move)) learnt.push(move);
    view = await chat.press(ben, view, answers.get(move) ?? 'Show answer');
    answers.set(move, /olumn (\d)/.exec(textOf(view))?.[1] ?? '');
  }
  expect(learnt.toSorted()).toEqual([...answers.keys()].sort());
  const after = await chat.press(ben, view, 'Insights');
  expect([textOf(after), labelsOf(after)]).toEqual([expect.stringContaining('put every'), []]);
});

test('Practise tells nothing of a position that a live rated game could reach', async () => {
  const { chat } = await scene(GAMES.slice(0, 2));
  const { ben } = chat;
  const open = async () => chat.press(ben, await insightsOf(chat, ben), 'Practise');
  const puzzle = await open();
  const board = await chat.startMatch();
  const refusals = [await open(), await chat.press(ben, puzzle, '1')];
  // The mirror image of the position is as good as the position.
  await chat.drop(board, '76');
  refusals.push(await chat.press(ben, puzzle, 'Show answer'));
  for (const refusal of refusals) expect(textOf(refusal)).toContain('Finish the game first');
  expect(chat.read(puzzle)).toBe(textOf(puzzle));

  // Positions from the other game cannot help, so they are served meanwhile.
  const other = await open();
  expect(textOf(other)).toContain('You play red');
  expect(labelsOf(await chat.press(ben, other, 'Show answer'))).toContain('Analyse');
});

test('a backup carries insights and practice, and /forget-me and /reset erase them', async () => {
  const { chat, env, bot, judge } = await scene(GAMES.slice(0, 2));
  const { ada, ben } = chat;
  const puzzle = await chat.press(ben, await insightsOf(chat, ben), 'Practise');
  await chat.press(ben, puzzle, '1');
  await chat.press(ada, await insightsOf(chat, ada), 'Practise');
  const before = textOf(await insightsOf(chat, ben));
  await bot.stop();
  const { store, published } = await runBot(
    onTestFinished,
    await movedByBackup(onTestFinished, env),
  );
  await published;
  const stats = await chat.run(ben, 'stats');
  expect(textOf(await chat.press(ben, stats, 'Insights'))).toBe(before);
  expect(judge).toHaveBeenCalledTimes(2);

  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(() => storedText(store), SOON).not.toContain(ben.id);
  for (const old of [await chat.press(ben, stats, 'Insights'), await chat.press(ben, puzzle, '2')])
    expect(textOf(old)).toContain('Ben has no finished');
  expect(await storedText(store)).not.toContain(ben.id);
  expect(await storedText(store)).toMatch(/^insights:.*^practice:/ms);
  await chat.press(ada, await chat.run(ada, 'reset', { what: 'records', player: ada.id }), 'Reset');
  expect(await storedText(store)).not.toMatch(/insights:|practice:/);
});

test('a game that is judged after /forget-me brings nothing back', async () => {
  const { chat, judge, store } = await scene(GAMES.slice(0, 1));
  const { ben } = chat;
  let finish = () => {};
  judge.mockReturnValue(
    new Promise((resolve) => {
      const none = { moves: 0, mistakes: 0 };
      finish = () => resolve({ mistakes: [], counts: { red: none, black: none } });
    }),
  );
  await ask(chat, ben);
  await expect.poll(() => judge.mock.calls, SOON).not.toEqual([]);
  await chat.press(ben, await chat.run(ben, 'forget-me'), 'Delete');
  await expect.poll(() => storedText(store), SOON).not.toContain(ben.id);
  finish();
  await insightsOf(chat, chat.ada);
  expect(await storedText(store)).not.toContain(ben.id);
});

test('an erasure also takes insights that were made after it drew up its list', async () => {
  const { chat, store } = await scene(GAMES);
  const server = chat.channel.guildId as string;
  const [bucket, index] = [bucketOf(server), indexes.records(server)];
  const listed = await store.ranked(bucket, index, 0, 100);
  await transact(store, bucket, async (transaction) =>
    transaction.put(insightsKind, insightsKey(server, chat.ada.id), { mistakes: {} }),
  );
  vi.spyOn(store, 'ranked').mockResolvedValueOnce(listed);
  await eraseListed({ store, kinds, time: systemTime }, bucket, index);
  expect(await storedText(store)).not.toMatch(/history:|insights:/);
  expect(await store.ranked(bucket, indexes.ofPerson(chat.ada.id), 0, 100)).toEqual([]);
});
