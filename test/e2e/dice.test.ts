import { describe, expect, onTestFinished, test } from 'vitest';
import { chatWithBot, runBot, STORES, type StoreName, setStage } from '../support/bots.ts';
import { buttonsOf, rowsOf, textOf } from '../support/reading.ts';
import { chatWithTime, DAY } from '../support/time.ts';

describe('dice', () => {
  const open = (rolls: string, store?: StoreName) =>
    chatWithBot(onTestFinished, { store, rolls: rolls.match(/\d/g)?.map(Number) });

  test('the reference game, all in one message', async () => {
    const chat = await open('1624 26 4665 32 3466 66');
    const { ada } = chat;
    let game = await chat.run(ada, 'dice');
    const press = async (...labels: string[]) => {
      for (const label of labels) game = await chat.press(ada, game, label);
      return textOf(game);
    };
    expect(textOf(game)).toMatch(/Welcome.*108 wins.*`1 6 2 4`.*up to two dice to \*\*re-roll/s);
    expect(rowsOf(game).flat().slice(0, 4)).toEqual(['Die 1', 'Die 2', 'Die 3', 'Die 4']);
    const faces = buttonsOf(game).flatMap((button) => button.emoji?.name?.slice(0, 5) ?? []);
    expect(faces).toEqual(['die_1', 'die_6', 'die_2', 'die_4']);

    expect(await press('Die 1', 'Die 3', 'Re-roll')).toMatch(/1 6 2 4.*2 6 6 4.*Junker.*You lost/s);
    const second = await press('Play again');
    expect(second).toMatch(/0 wins, 1 loss.*Last hand: Junker.*4 6 6 5/s);
    expect(second).not.toContain('Welcome');
    expect(await press('Die 1', 'Die 4', 'Re-roll')).toMatch(/3 6 6 2.*Junker/s);
    expect(await press('Play again', 'Die 1', 'Die 2', 'Re-roll')).toMatch(
      /3 4 6 6.*6 6 6 6.*Quad.*You won this round: 108 wins/s,
    );
    expect(await press('Finish')).toMatch(
      /You played 3 rounds \(1 won, 2 lost\).*Wins: 108.*Losses: 2/s,
    );
    expect(buttonsOf(game)).toEqual([]);
    expect(chat.discord.messages(chat.channel.id, ada.id)).toHaveLength(1);
    expect(await chat.tally()).toContain('`#1` **Ada**: +106 (108 wins, 2 losses) in 3 rounds');
  });

  test.for(STORES)(
    'on the %s store, a burst on one view counts every pick and pays once',
    async (store) => {
      const chat = await open('1266 66 1111', store);
      const game = await chat.run(chat.ada, 'dice');
      const burst = ['Die 1', 'Die 1', 'Die 2', 'Re-roll', 'Re-roll', 'Keep all'];
      const answers = await Promise.all(
        burst.map((label) => chat.click(chat.ada, game, label).answered),
      );
      expect(answers.map(({ type }) => type)).toEqual([7, 6, 7, 7, 6, 7]);
      expect(chat.read(game)).toMatch(/6 6 6 6.*108 wins, 0 losses/s);
      expect(await chat.tally()).toContain('+108 (108 wins, 0 losses) in 1 round');
    },
  );

  test('a third pick, no pick and a spectator are refused privately, with a way back', async () => {
    const chat = await open('1234');
    const { ada, ben } = chat;
    let game = await chat.run(ada, 'dice');
    const refusals = [await chat.press(ada, game, 'Re-roll'), await chat.press(ben, game, 'Die 1')];
    for (const label of ['Die 1', 'Die 2']) game = await chat.press(ada, game, label);
    refusals.push(await chat.press(ada, game, 'Die 3'));
    expect(refusals.map((refusal) => refusal.visibleTo)).toEqual([ada.id, ben.id, ada.id]);
    for (const refusal of refusals) expect(textOf(refusal)).toContain(`/${game.id}`);

    for (const label of ['Die 2', 'Die 3']) game = await chat.press(ada, game, label);
    expect(textOf(game)).toContain('Picked: Die 1 and Die 3');
  });

  test('/dice again carries the game on and retires the old message', async () => {
    const chat = await open('1234 5555 6666');
    const old = await chat.press(chat.ada, await chat.run(chat.ada, 'dice'), 'Die 2');
    const game = await chat.run(chat.ada, 'dice');
    expect(textOf(game)).toMatch(/1 2 3 4.*Picked: Die 2/s);
    await expect.poll(() => chat.read(old)).toContain(game.id);
    expect(buttonsOf(chat.latest(old))).toEqual([]);

    const elsewhere = await chat.run(chat.ada, 'dice', {}, chat.discord.channels[1]);
    expect(textOf(elsewhere)).not.toContain('1 2 3 4');

    // A phone may still show the old message, and its buttons still play the one game.
    await chat.press(chat.ada, old, 'Keep all');
    await expect.poll(() => chat.read(game)).toContain('Junker.');
    expect(buttonsOf(chat.latest(old))).toEqual([]);
  });

  test('an idle game ends with its report, its open roll scored as kept', async () => {
    const rolls = [1, 2, 3, 4, 5, 5, 5, 5];
    const { chat, pass } = await chatWithTime(onTestFinished, { rolls });
    const game = await chat.run(chat.ada, 'dice');
    await pass(DAY);
    expect(chat.read(game)).toMatch(/You played 1 round .*Losses: 1.*as kept/s);
    expect(await chat.tally()).toContain('-1 (0 wins, 1 loss) in 1 round');
    expect(textOf(await chat.run(chat.ada, 'dice'))).toMatch(/Round 1.*5 5 5 5/s);
  });
});

test('a step that is tried again rolls the same scripted dice', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const { store } = await runBot(onTestFinished, env, [1, 2, 3, 4, 5, 5, 6, 6]);
  await expect.poll(() => chat.discord.commands()).not.toEqual([]);
  const commit = store.commit.bind(store);
  let conflicts = 2;
  store.commit = async (bucket, changes) => {
    const isGame = [...changes.documents.keys()].some((key) => key.startsWith('game:'));
    return isGame && conflicts-- > 0 ? false : commit(bucket, changes);
  };
  expect(textOf(await chat.run(chat.ada, 'dice'))).toContain('`1 2 3 4`');
  expect(textOf(await chat.run(chat.ben, 'dice'))).toContain('`5 5 6 6`');
});
