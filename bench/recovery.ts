import { setTimeout as sleep } from 'node:timers/promises';
import { midGame, STORES, type StoreName, spawnBot } from '../test/support/bots.ts';
import type { Defer } from '../test/support/scratch.ts';
import { progress } from './support/progress.ts';
import { figure, type Row, table } from './support/table.ts';

const TURN_SECONDS = 2;
const GAMES = 20;

async function timeUntil(holds: () => boolean): Promise<number> {
  for (const giveUpAt = Date.now() + 60_000; !holds() && Date.now() < giveUpAt; ) await sleep(5);
  return Date.now();
}

/** Counted from just before the last move was sent, so never too short. */
async function slowestTimeout(defer: Defer, store: StoreName): Promise<number> {
  const { chat } = await midGame(defer, store, { TURN_SECONDS: `${TURN_SECONDS}` });
  const delays = [];
  for (let game = 0; game < GAMES; game++) {
    const board = await chat.drop(await chat.startMatch(), '1');
    const deadline = Date.now() + TURN_SECONDS * 1000;
    await chat.drop(board, '2');
    delays.push(
      timeUntil(() => chat.read(board).includes('ran out of time')).then((at) => at - deadline),
    );
    await sleep(130);
  }
  return Math.max(...(await Promise.all(delays)));
}

async function repairAfterKill(defer: Defer, store: StoreName): Promise<number> {
  const { chat, discord, bot, board, env } = await midGame(defer, store);
  discord.fault({ path: /callback/, effect: 'hang', onHit: () => bot.signal('SIGKILL') });
  chat.click(chat.ada, board, '3');
  await bot.exited;
  const restartedAt = Date.now();
  await spawnBot(defer, env);
  return (await timeUntil(() => chat.moves(board) === '123')) - restartedAt;
}

export async function recovery(defer: Defer): Promise<string> {
  progress('Timing timeouts and repairs');
  const row = async (
    measure: string,
    trial: typeof repairAfterKill,
    seconds: number,
  ): Promise<Row> => {
    const times = [];
    for (const store of STORES) times.push((await trial(defer, store)) / 1000);
    const target = { text: `under ${seconds} s`, isMet: Math.max(...times) < seconds };
    return { measure, figures: times.map((time) => `${figure(time, 2)} s`), target };
  };
  const rows = [
    await row(`A timeout shows, slowest of ${GAMES}`, slowestTimeout, 2),
    await row('A move stored before `kill -9` shows, from the restart', repairAfterKill, 15),
  ];
  return `## Timeouts and repairs\n\n${table(['Embedded', 'Redis'], rows)}`;
}
