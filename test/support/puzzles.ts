import { expect, onTestFinished } from 'vitest';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { PlainGame } from '../games/connect4/engine/plain-search.ts';
import { runBot, type StoreName, setStage } from './bots.ts';
import type { Chat } from './chat.ts';
import { movesOf, textOf } from './reading.ts';
import { storedText } from './stored.ts';
import { DAY } from './time.ts';

/** Monday 21 December 2026. The dailies come round again after `CYCLE` days. */
export const MONDAY = 20_808;
const CYCLE = 261 * 7;
export const HOUR = DAY / 24;

/** A bot at noon on a day with a known puzzle, so that no test depends on the date. */
export async function onDay(day = MONDAY, store?: StoreName, rolls?: number[]) {
  const { chat, env } = await setStage(onTestFinished, store);
  const [noon, cycle] = [(day + 0.5) * DAY, CYCLE * DAY];
  chat.discord.skip((((noon - Date.now()) % cycle) + cycle) % cycle);
  let bot = await runBot(onTestFinished, env, rolls);
  await bot.published;
  const restart = async (settings = env) => {
    await bot.stop();
    bot = await runBot(onTestFinished, settings);
    await bot.published;
  };
  const stored = () => storedText(bot.store);
  const now = () => Date.now() + chat.discord.skippedMs;
  const today = Math.floor(now() / DAY);
  return { chat, env, restart, stored, now, today, store: () => bot.store, discord: chat.discord };
}

/** The columns that win in time and those that do not, by a search that is not the engine's. */
export function columnsOf(puzzle: ChatMessage) {
  const [, left] = /in (\d) moves|$/.exec(textOf(puzzle)) ?? [];
  const [, toGo = 1] = /(\d) moves to go|$/.exec(textOf(puzzle)) ?? [];
  const game = new PlainGame(movesOf(puzzle));
  const right = game.open().filter((column) => game.moveWins(column, Number(left ?? toGo)));
  const wrong = game.open().filter((column) => !right.includes(column));
  return { right: right.map(String), wrong: wrong.map(String) };
}

export async function solve(chat: Chat, user: Person, puzzle?: ChatMessage) {
  let view = puzzle ?? (await chat.run(user, 'puzzle'));
  for (let move = 0; move < 5 && !textOf(view).includes('Solved'); move++)
    view = await chat.press(user, view, columnsOf(view).right[0]);
  expect(textOf(view)).toContain('Solved');
  return view;
}

export async function fail(chat: Chat, user: Person) {
  const puzzle = await chat.run(user, 'puzzle');
  return chat.press(user, await chat.press(user, puzzle, columnsOf(puzzle).wrong[0]), 'Try again');
}

export const stats = async (chat: Chat, user: Person) => textOf(await chat.run(user, 'stats'));
