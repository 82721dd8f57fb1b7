import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/base/package-path.ts';
import { Lookahead } from '../../src/games/connect4/engine/lookahead.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { ENGLISH, languages } from '../../src/ui/catalogues.ts';
import { capMemory } from '../../test/install/memory-cap.ts';
import { setStage } from '../../test/support/bots.ts';
import type { Chat } from '../../test/support/chat.ts';
import { linksFor, pageSettings } from '../../test/support/pages.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { MeasuredProcess } from '../bot/measured-process.ts';
import { roundRobin, runAtPace } from '../bot/pacing.ts';
import { Audience, BarePage } from './audience.ts';

export const OPEN = { pages: 100, perSecond: 50, seconds: 10 };
/** Their reviews search enough to touch nearly all of the solver's table. */
const HARD_GAMES = ['1177226644', '117711772266', '171717712662'];

/** The peak in MB, as the archive's own test measures it: with the pages alone, and with the solver too. */
export async function measureMemory(defer: Defer) {
  const { chat, env } = await setStage(defer);
  const settings = { ...env, ...(await pageSettings()), TURN_SECONDS: '86400' };
  const bot = new MeasuredProcess(defer, packagePath('index.js'), settings);
  const { peakMegabytes } = capMemory(bot, Infinity);
  await bot.printed(/Sprites are ready/);
  await bot.printed(/Commands registered/);
  await speakEveryLanguage(chat);

  const games: Audience[] = [];
  while (games.length < OPEN.pages / 2)
    games.push((await openGame(defer, chat, roundRobin(languages, games.length))).audience);
  const play = () => runAtPace(OPEN, (index) => roundRobin(games, index).move());
  await play();
  const pagesAlone = peakMegabytes();

  await loseToThePerfectComputer(defer, chat);
  for (const moves of HARD_GAMES) await playAndReview(defer, chat, moves);
  await play();
  return { pagesAlone, withSolver: peakMegabytes() };
}

async function speakEveryLanguage(chat: Chat): Promise<void> {
  const { discord } = chat;
  for (const language of languages) {
    const person = discord.addPerson(language);
    const channel = discord.addChannel({ name: language, guildId: discord.newId() });
    for (const id of [person.id, channel.guildId ?? ''])
      discord.setLocale(id, language === ENGLISH ? 'en-US' : language);
    for (const name of ['help', 'dice', 'connect4', 'puzzle', 'stats', 'leaderboard', 'games'])
      await chat.run(person, name, {}, channel);
  }
}

async function openGame(defer: Defer, chat: Chat, language: string) {
  const [host, guest] = [chat.discord.addPerson('Host'), chat.discord.addPerson('Guest')];
  const board = await chat.startMatch(host, guest);
  const [[red = ''], [black = '']] = [
    await linksFor(chat, host, board),
    await linksFor(chat, guest, board),
  ];
  for (const link of [red, black]) await fetchFiles(link, language);
  return { host, board, audience: await Audience.seat(defer, { red, black }) };
}

/** What a browser asks for before it opens the socket. */
async function fetchFiles(link: string, language: string): Promise<void> {
  const read = async (path: string) => {
    const response = await fetch(new URL(path, link));
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return response.text();
  };
  const assets = (await read('play')).match(/assets\/[^"]+/g) ?? [];
  await Promise.all([...assets, `words?for=${language}`].map(read));
}

async function loseToThePerfectComputer(defer: Defer, chat: Chat): Promise<void> {
  const board = await chat.run(chat.ada, 'connect4', { computer: 'perfect', first: 'them' });
  const [link = ''] = await linksFor(chat, chat.ada, board);
  const page = await BarePage.open(defer, link);
  for (let chips = 1; ; chips += 2) {
    const { moves, result } = await page.until((game) => game.moves.length >= chips);
    if (result) return;
    page.drop(new Lookahead(moves).openColumns().at(-1) ?? 0);
  }
}

async function playAndReview(defer: Defer, chat: Chat, moves: string): Promise<void> {
  const { host, board, audience } = await openGame(defer, chat, ENGLISH);
  for (const _ of moves) await audience.move(moves);
  audience.red.act('resign-yes');
  await chatShows(chat, board, 'resigned');
  const review = await chat.press(host, chat.latest(board), 'Review');
  await chat.press(host, review, 'See the mistakes');
}

async function chatShows(chat: Chat, board: ChatMessage, words: string): Promise<void> {
  for (const giveUpAt = Date.now() + 30_000; Date.now() < giveUpAt; await sleep(20))
    if (chat.read(board).includes(words)) return;
  throw new Error(`A board never said "${words}"`);
}
