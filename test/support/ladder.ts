import { vi } from 'vitest';
import { COLUMN_NUMBERS, isFull, positionAfter } from '../../src/games/connect4/rules.ts';
import { loadSolver } from '../../src/games/connect4/worker/load.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import type { Chat } from './chat.ts';

/** Ada plays a game as red against the computer to its end, by the quickest win. */
export async function beatComputer(chat: Chat, board: ChatMessage) {
  const solver = loadSolver();
  for (let moves = ''; !positionAfter(moves).outcome; moves = chat.moves(board) ?? '') {
    const worthOf = (column: number) =>
      positionAfter(moves + column).outcome ? 99 : -solver.score(moves + column);
    const open = COLUMN_NUMBERS.filter((column) => !isFull(positionAfter(moves), column));
    const worths = open.map(worthOf);
    const played = moves + open[worths.indexOf(Math.max(...worths))];
    await chat.press(chat.ada, chat.latest(board), played.slice(-1));
    if (positionAfter(played).outcome) break;
    // The computer's pause before its reply.
    chat.discord.skip(500);
    await vi.waitUntil(() => chat.moves(board) !== played, { timeout: 20_000, interval: 10 });
  }
  return chat.latest(board);
}
