import { setTimeout as sleep } from 'node:timers/promises';
import { drawBracket } from '../src/features/tournaments/bracket-picture.ts';
import { seedOrder } from '../src/features/tournaments/formats/knockout.ts';
import type { ChatMessage, Person } from '../src/playground/discord/model.ts';
import { setStage, spawnBot } from '../test/support/bots.ts';
import type { Chat } from '../test/support/chat.ts';
import { movesOf, textOf } from '../test/support/reading.ts';
import type { Defer } from '../test/support/scratch.ts';
import { roundRobin, runAtPace, runConcurrently } from './bot/pacing.ts';
import { LATENCY_MS } from './bot/servers.ts';
import { withCleanUp } from './support/clean-up.ts';
import { progress } from './support/progress.ts';
import { median, percentile } from './support/statistics.ts';
import { figure, type Row, table } from './support/table.ts';

const PLAYERS = 128;
/** Forty moves that make no four. */
const LONG_GAME = '1324576'.repeat(6).slice(0, 40);
/** Red wins with the 21st move. */
const SHORT_GAME = '132457613245761111322';
const THINK_MS = 500;
/** For as long as the first round's boards take, at one a second or so. */
const CASUAL = { games: 50, perSecond: 20, seconds: 70 };
const MAX_TRIES = 5;
const GIVE_UP_MS = 10 * 60_000;

/** Clicks again if Discord shows a click as failed, so that it counts as a very slow move. */
async function drop(chat: Chat, board: ChatMessage, column: string, seats: (Person | undefined)[]) {
  const before = chat.moves(board);
  for (let tries = 1; chat.moves(board) === before; tries++) {
    await chat.drop(board, column, ...seats).catch((error: unknown) => {
      if (tries === MAX_TRIES) throw error;
    });
  }
}

/** A bot whose one channel has casual games under way. `move` plays the next of them in turn. */
async function busyChannel(defer: Defer) {
  const { chat, env } = await setStage(defer, 'redis', {
    latencyMs: LATENCY_MS,
    routeLimits: true,
  });
  chat.discord.changeChannel(chat.channel.id, { forbidsThreads: true });
  await spawnBot(defer, { ...env, NODE_ENV: 'production', TURN_SECONDS: '86400' });
  const games: { board: ChatMessage; seats: Person[]; last: Promise<unknown> }[] = [];
  await runConcurrently({ count: CASUAL.games, width: 5 }, async (index) => {
    const seats = chat.discord.addPeople(2, `Casual ${index}`);
    games.push({ seats, board: await chat.startMatch(...seats), last: Promise.resolve() });
  });
  const move = (index: number) => {
    const game = roundRobin(games, index);
    game.last = game.last.then(() => {
      const column = LONG_GAME[chat.moves(game.board)?.length ?? 0] ?? '';
      return drop(chat, game.board, column, game.seats);
    });
    return game.last;
  };
  await runConcurrently({ count: 10 * CASUAL.games, width: 10 }, move);
  return { chat, move };
}

/** Plays each board as it is posted. Returns when each one showed, and when each move was made. */
async function playKnockout(chat: Chat, lobby: ChatMessage, players: Person[]) {
  const { discord } = chat;
  const boards = new Map<string, { shownAt: number; players: string[] }>();
  const moves: { at: number; ms: number }[] = [];
  const play = async (board: ChatMessage) => {
    const seats = [...textOf(board).matchAll(/<@(\d+)>/g)]
      .slice(0, 2)
      .map(([, id]) => players.find((player) => player.id === id));
    for (const column of SHORT_GAME) {
      await sleep(THINK_MS);
      const at = performance.now();
      await drop(chat, board, column, seats);
      moves.push({ at, ms: performance.now() - at });
    }
  };
  const startedAt = performance.now();
  const endedAt = await new Promise<number>((resolve, reject) => {
    setTimeout(() => reject(new Error('The tournament never ended')), GIVE_UP_MS).unref();
    discord.onChange((id = '') => {
      const message = discord.message(id);
      if (!message || boards.has(id)) return;
      if (textOf(message).includes('is the champion')) resolve(performance.now());
      if (movesOf(message) === undefined || message.pinged.length === 0 || message.interaction)
        return;
      boards.set(id, { shownAt: performance.now(), players: message.pinged });
      play(message).catch(reject);
    });
    // As in a tournament that outlasts its last token, the bot itself must edit the standings.
    chat.press(chat.ada, lobby, 'Start').then(() => discord.expireTokens(), reject);
  });
  const firstBoardOf = ({ id }: Person) =>
    [...boards.values()].find((board) => board.players.includes(id))?.shownAt ?? Infinity;
  const allShownAt = Math.max(...players.map(firstBoardOf));
  return {
    boards: boards.size,
    firstRoundMs: allShownAt - startedAt,
    wholeMs: endedAt - startedAt,
    moves: moves.filter(({ at }) => at < allShownAt).map(({ ms }) => ms),
  };
}

/** The CPU time of drawing the bracket at its largest. */
function drawingMs() {
  const firstRound = seedOrder(PLAYERS);
  const bracket = [...firstRound.map(() => undefined), ...firstRound];
  const times = Array.from({ length: 50 }, () => {
    const before = process.cpuUsage();
    drawBracket(bracket, PLAYERS);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return median(times);
}

async function measure(defer: Defer) {
  const drawMs = drawingMs();
  progress('Starting two bots');
  const [quiet, busy] = await Promise.all([busyChannel(defer), busyChannel(defer)]);
  const { chat } = busy;
  const players = chat.discord.addPeople(PLAYERS);
  const lobby = await chat.run(chat.ada, 'tournament', { format: 'knockout', games: 1 });
  for (const player of players) await chat.press(player, lobby, 'Join');

  progress(`A knockout of ${PLAYERS}`);
  const earlier = chat.discord.requests.length;
  const [knockout, alone, beside] = await Promise.all([
    playKnockout(chat, lobby, players),
    runAtPace(CASUAL, quiet.move),
    // Half a beat later, so that neither bot's clicks always wait for the other's.
    sleep(500 / CASUAL.perSecond).then(() => runAtPace(CASUAL, busy.move)),
  ]);
  const refused = chat.discord.requests.slice(earlier).filter(({ status }) => status === 429);
  return { ...knockout, alone, beside, drawMs, limited: refused.length };
}

export async function tournament(): Promise<string> {
  const found = await withCleanUp(measure);
  const { alone, beside, moves, boards, limited } = found;
  const seconds = (ms: number) => `${figure(ms / 1000, 1)} s`;
  const whole: Row[] = [
    { measure: 'Every first-round board shows', figures: [seconds(found.firstRoundMs)] },
    { measure: 'The champion shows', figures: [seconds(found.wholeMs)] },
    {
      measure: 'Boards posted',
      figures: [`${boards}`],
      target: { text: `${PLAYERS - 1}`, isMet: boards === PLAYERS - 1 },
    },
    {
      measure: 'Requests refused with 429',
      figures: [`${limited}`],
      target: { text: '0', isMet: limited === 0 },
    },
    { measure: 'CPU to draw the full bracket', figures: [`${figure(found.drawMs, 1)} ms`] },
  ];
  const latency = (measure: string, percent: number, limit: number): Row => {
    const times = [alone, beside, moves].map((all) => percentile(all, percent));
    const ratio = Math.max(...times.slice(1)) / percentile(alone, percent);
    return {
      measure,
      figures: [...times.map((ms) => `${figure(ms, 1)} ms`), figure(ratio, 2)],
      target: { text: `ratio ${limit} or less`, isMet: ratio <= limit },
    };
  };
  const clicks = table(
    ['No tournament', 'Beside it', 'In it', 'Worse ratio'],
    [
      latency('Click to board, median', 50, 1.1),
      latency('Click to board, p99', 99, 1.5),
      {
        measure: 'Moves timed',
        figures: [alone, beside, moves].map(({ length }) => figure(length)),
      },
    ],
  );
  return `## A tournament of ${PLAYERS}\n\n${table(['Figure'], whole)}\n\n${clicks}`;
}
