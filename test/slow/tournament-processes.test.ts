import { describe, expect, test } from 'vitest';
import type { Fault } from '../../src/playground/discord/rest/faults.ts';
import { STORES, setStage, spawnBot } from '../support/bots.ts';
import { cleoWins } from '../tournaments/cleo-wins.ts';
import { Night, WINS } from '../tournaments/night.ts';

describe('after kill -9', () => {
  const board = { method: 'POST', path: /^\/channels\/\d+\/messages$/ };
  test.for<[string, boolean, Fault]>([
    ['as Start is answered', false, { path: /callback/, effect: 'hang' }],
    ['as the thread is made', false, { path: /threads$/, effect: 'lose-reply' }],
    ['as a board is posted', false, { ...board, effect: 'lose-reply' }],
    ['as a winning move is shown', true, { path: /callback/, effect: 'hang' }],
    ['as a result is shown', true, { method: 'PATCH', path: /original/, effect: 'hang' }],
  ])('%s, it goes on', async ([, isAtWin, fault], t) => {
    const { chat, env } = await setStage(t.onTestFinished);
    const { ada, ben, cleo, discord } = chat;
    const [night, bot] = [new Night(chat), await spawnBot(t.onTestFinished, env)];
    const lobby = await (isAtWin ? night.begin([ada, ben, cleo]) : night.open([ada, ben, cleo]));
    const first = isAtWin && (await night.board(lobby, 1));
    const nearlyWon = first && (await night.play(first, WINS.black.slice(0, -1)));
    discord.fault({ ...fault, onHit: () => bot.signal('SIGKILL') });
    if (nearlyWon) chat.click(cleo, nearlyWon, '2');
    else chat.click(ada, lobby, 'Start');
    await bot.exited;

    await night.runBot(t.onTestFinished, env);
    if (first) await night.says(first, `<@${cleo.id}> wins`);
    await cleoWins(night, lobby);
    expect(night.boards(lobby).map(({ channelId }) => channelId)).toEqual([lobby.id, lobby.id]);
  });
});

test.for(STORES)('two processes on the %s store make each game once', async (store, t) => {
  const { chat, env } = await setStage(t.onTestFinished, store);
  await spawnBot(t.onTestFinished, env);
  await spawnBot(t.onTestFinished, env);
  const night = new Night(chat);
  await cleoWins(night, await night.begin([chat.ada, chat.ben, chat.cleo]));
});
