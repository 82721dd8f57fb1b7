import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { runBot, type StoreName, setStage } from '../support/bots.ts';
import type { Chat } from '../support/chat.ts';
import type { Env } from '../support/fours.ts';
import { movesOf, textOf } from '../support/reading.ts';
import type { Defer } from '../support/scratch.ts';
import { backupOf } from '../support/stored.ts';

export const WINS = { red: '1212121', black: '12121232' };
export const DRAW = '441762455537467554571241637733332612611622';

/** Tournaments as people see them in the stand-in's first server. */
export class Night {
  bot: Awaited<ReturnType<typeof runBot>> | undefined;

  constructor(readonly chat: Chat) {}

  static async start(defer: Defer, store?: StoreName) {
    const stage = await setStage(defer, store);
    const night = new Night(stage.chat);
    await night.runBot(defer, stage.env);
    return Object.assign(stage, stage.chat, { night });
  }

  async runBot(defer: Defer, env: Env) {
    this.bot = await runBot(defer, env);
    await this.bot.published;
  }

  backup() {
    if (!this.bot) throw new Error('No bot is running');
    return backupOf(this.bot.store);
  }

  /** Ada opens it, with single games unless asked, and these join in order. */
  async open(players: Person[], options = {}, channel = this.chat.channel) {
    const { chat } = this;
    const all = { format: 'knockout', games: 1, ...options };
    let lobby = await chat.run(chat.ada, 'tournament', all, channel);
    for (const player of players) lobby = await chat.press(player, lobby, 'Join');
    return lobby;
  }

  async begin(players: Person[], options = {}, channel = this.chat.channel) {
    const lobby = await this.open(players, options, channel);
    await this.chat.press(this.chat.ada, lobby, 'Start');
    return lobby;
  }

  /** Every board that the bot has posted for this tournament, in its thread or beside it. */
  boards({ id, channelId }: ChatMessage) {
    const { discord, ada } = this.chat;
    return (discord.threadOf(id) ? [channelId, id] : [channelId])
      .flatMap((channel) => discord.messages(channel, ada.id))
      .filter((message) => !message.interaction && movesOf(message) !== undefined)
      .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  }

  /** Waits for its nth board, counting from 1. */
  board(lobby: ChatMessage, n: number, withinMs?: number) {
    return this.until(() => this.boards(lobby)[n - 1], withinMs, lobby);
  }

  says(message: ChatMessage, words: string, withinMs?: number) {
    return this.until(() => this.chat.read(message).includes(words), withinMs, message);
  }

  /** The plain message that pings this person about a tournament. */
  notice({ id }: Person) {
    return this.until(() =>
      this.chat
        .publicMessages()
        .find(({ content, pinged }) => content.includes('tournament') && pinged.includes(id)),
    );
  }

  /** The first plain message in the channel with these words. */
  posted(words: string, withinMs?: number) {
    const find = () => this.chat.publicMessages().find(({ content }) => content.includes(words));
    return this.until(find, withinMs);
  }

  /** From any opening: each moves once, and then this player resigns. */
  async lose(board: ChatMessage, loser: Person) {
    const column = ['1', '7', '2', '6'].find((each) => !this.chat.moves(board)?.includes(each));
    await this.chat.resign(loser, await this.play(board, `${column}${column}`));
  }

  /** Red, then black. */
  playersOf(board: ChatMessage) {
    const ids = [...textOf(board).matchAll(/<@(\d+)>/g)].slice(0, 2).map(([, id]) => id);
    return ids.map((id) => this.chat.discord.people.find((one) => one.id === id) as Person);
  }

  play(board: ChatMessage, columns: string) {
    return this.chat.drop(board, columns, ...this.playersOf(board));
  }

  /** The organiser removes whoever is first under Players. */
  async removeFirst(lobby: ChatMessage) {
    const { chat } = this;
    const players = await chat.press(chat.ada, lobby, 'Players');
    return chat.press(chat.ada, await chat.press(chat.ada, players, 'Remove'), 'Remove');
  }

  /** Plays a board out from wherever it stands, on the way to a win for this player. */
  win(board: ChatMessage, winner: Person) {
    const moves = WINS[this.playersOf(board)[0] === winner ? 'red' : 'black'];
    return this.play(board, moves.slice(movesOf(this.chat.latest(board))?.length));
  }

  /** Winds time from one wake to the next, by `withinMs` at most, and only while the bot is quiet. */
  async until<T>(find: () => T | undefined | false, withinMs = 30_000, about?: ChatMessage) {
    const { discord } = this.chat;
    const limit = discord.skippedMs + withinMs;
    let before = '';
    for (const giveUpAt = Date.now() + 30_000; Date.now() < giveUpAt; await sleep(50)) {
      const found = find();
      if (found) return found;
      const [wake] = (await this.bot?.store.due(Number.MAX_SAFE_INTEGER, 1)) ?? [];
      const seen = `${discord.requestCount} ${wake?.at}`;
      const gap = Math.min((wake?.at ?? 0) - this.now, limit - discord.skippedMs);
      if (seen === before && gap > 0) discord.skip(Math.ceil(gap));
      before = seen;
    }
    throw new Error(`Never came true: ${String(find)}\n${about ? this.chat.read(about) : ''}`);
  }

  /** Lets the bot do all that falls due in this time. */
  async pass(ms: number) {
    const end = this.now + ms;
    await this.until(() => this.now >= end, ms);
    while ((await this.bot?.store.due(end, 1))?.length) await sleep(50);
  }

  private get now() {
    return Date.now() + this.chat.discord.skippedMs;
  }
}

export const champion = ({ id }: Person) => `<@${id}> is the champion`;
