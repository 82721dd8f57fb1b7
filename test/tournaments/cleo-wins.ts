import { expect } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { textOf } from '../support/reading.ts';
import { champion, type Night } from './night.ts';

/** Cleo wins both games of a knockout of three, each on one board, and gets one title. */
export async function cleoWins(night: Night, lobby: ChatMessage) {
  const { chat } = night;
  for (const n of [1, 2]) await night.win(await night.board(lobby, n), chat.cleo);
  await night.says(lobby, champion(chat.cleo));
  expect(night.boards(lobby)).toHaveLength(2);
  expect(textOf(await chat.run(chat.cleo, 'stats'))).toMatch(/2 wins, 0 losses.*1 title\b/s);
}
