import { setTimeout as sleep } from 'node:timers/promises';
import { DOUBLE_TAP_MS } from '../src/discord/double-taps.ts';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../src/games/connect4/rules.ts';
import type { ChatMessage, Person } from '../src/playground/discord/model.ts';
import { setStage, spawnBot } from '../test/support/bots.ts';
import type { Chat } from '../test/support/chat.ts';
import { storeHistories } from '../test/support/histories.ts';
import { movesOf, textOf } from '../test/support/reading.ts';
import type { Defer } from '../test/support/scratch.ts';
import { seeded } from '../test/support/seeded.ts';
import { withStore } from '../test/support/stored.ts';
import { playGames } from './support/games.ts';
import { progress } from './support/progress.ts';
import { percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const GAMES = 100;
/** People who play the computer meanwhile, each as fast as a double tap allows. */
const PLAYERS = 10;
const WARM_UP_MS = 4000;
/** Their moves are timed for this long with nothing else going on, before the view and after it. */
const QUIET_MS = 5000;

const random = seeded(1);

/** Resolves as soon as the message is as wanted. */
function until(chat: Chat, message: ChatMessage, isWanted: (now: ChatMessage) => boolean) {
  return new Promise<void>((resolve) => {
    const look = () => {
      if (!isWanted(chat.latest(message))) return;
      stop();
      resolve();
    };
    const stop = chat.discord.onChange(look);
    look();
  });
}

/** Milliseconds from the click until anything shows, and until the insights do. */
async function timeView(chat: Chat, player: Person) {
  const stats = await chat.run(player, 'stats');
  const start = performance.now();
  const answer = await chat.press(player, stats, 'Insights');
  const firstMs = performance.now() - start;
  await until(chat, answer, (now) => textOf(now).includes('Commonest mistakes'));
  return { firstMs, wholeMs: performance.now() - start };
}

/** Plays random columns against `medium`, and tells how long each reply took to show. */
async function playOn(chat: Chat, player: Person, stop: AbortSignal, tell: (ms: number) => void) {
  let board: ChatMessage | undefined;
  await sleep(random() * DOUBLE_TAP_MS);
  while (!stop.aborted) {
    if (!board || positionAfter(chat.moves(board) ?? '').outcome)
      board = await chat.run(player, 'connect4', { computer: 'medium', first: 'me' });
    const moves = chat.moves(board) ?? '';
    const open = COLUMN_NUMBERS.filter((column) => !isFull(positionAfter(moves), column));
    const column = `${open[Math.floor(random() * open.length)]}`;
    const start = performance.now();
    await chat.press(player, chat.latest(board), column);
    if (!positionAfter(moves + column).outcome) {
      await until(chat, board, (now) => movesOf(now)?.length === moves.length + 2);
      tell(performance.now() - start);
    }
    await sleep(DOUBLE_TAP_MS + 50);
  }
}

export async function insights(defer: Defer): Promise<string> {
  progress(`Insights into ${GAMES} games`);
  const { chat, env } = await setStage(defer, 'redis');
  await spawnBot(defer, env);
  await withStore(env, (store) => storeHistories(chat, store, playGames(GAMES)));

  const [quiet, meanwhile]: [number[], number[]] = [[], []];
  let replies: number[] = [];
  const stop = new AbortController();
  const playing = chat.discord
    .addPeople(PLAYERS, 'Guest')
    .map((player) => playOn(chat, player, stop.signal, (ms) => replies.push(ms)));
  await sleep(WARM_UP_MS);
  replies = quiet;
  await sleep(QUIET_MS);
  replies = meanwhile;
  const first = await timeView(chat, chat.ada);
  replies = quiet;
  await sleep(QUIET_MS);
  stop.abort();
  await Promise.all(playing);
  const [again, opponents] = [await timeView(chat, chat.ada), await timeView(chat, chat.ben)];

  const ms = (value: number) => `${figure(value)} ms`;
  const viewRow = (measure: string, { firstMs, wholeMs }: typeof first): Row => ({
    measure,
    figures: [ms(firstMs), ms(wholeMs)],
    target: { text: 'an answer within 1 s', isMet: firstMs < 1000 },
  });
  const views = table(
    ['First answer', 'Insights'],
    [
      viewRow(`The first view of ${GAMES} games`, first),
      viewRow('The next view', again),
      viewRow("The opponent's first view of them", opponents),
    ],
  );
  const moves = table(
    [`Otherwise (${quiet.length} moves)`, `During the first view (${meanwhile.length} moves)`],
    Object.entries({ median: 50, p90: 90, slowest: 100 }).map(([name, percent]) => ({
      measure: `From a click to the computer's reply, ${name}`,
      figures: [quiet, meanwhile].map((times) => ms(percentile(times, percent))),
    })),
  );
  return `## Insights\n\n${views}\n\n${moves}`;
}
