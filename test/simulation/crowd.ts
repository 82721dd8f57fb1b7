import { ChannelType, PermissionFlagsBits as Flags } from 'discord.js';
import { buttonsOf, textOf } from '../support/reading.ts';
import { OPEN_BOARD, ownButtonOf } from './audited.ts';
import type { Auditor } from './auditor.ts';
import type { BotProcess } from './bot-process.ts';
import { CHANNELS, VISITED } from './channels.ts';
import { isPrivate, type Message } from './fake-discord.ts';
import { passIn } from './tab.ts';
import type { World } from './world.ts';

const PEOPLE = ['201', '202', '203', '204', '205'];
export const HAUNTS = CHANNELS.filter(({ id }) => id !== VISITED);
const MAY_POST = Flags.ViewChannel | Flags.SendMessages;
const MAY_USE_THREADS = Flags.CreatePublicThreads | Flags.SendMessagesInThreads;
const BOARDS_IN_VIEW = 10;
const RARELY = new Set([
  'Resign',
  'Move down',
  'Finish',
  'Decline',
  'Cancel',
  'Describe',
  'Hint',
  'Undo',
]);

export const userOf = (id: string) => ({ id, username: `user${id}` });

/** The ways to the page are left to the page's own crowd. */
function chatButtonsOf(message: Message) {
  return buttonsOf(message).filter((button) => button.label !== OPEN_BOARD && !passIn(button));
}

/** Nobody takes up the longest matches, so that those challenges wait, are paired, or lapse. */
function isOverlooked({ content }: Message) {
  return content.includes('Anyone can accept!\nA match of 6') && !content.includes('no takers');
}

/** Random players. Most clicks are sensible; some are double, late, or by the wrong person. */
export class Crowd {
  private readonly views = new Map<string, Message[]>();
  protected lastClick: (() => void) | undefined;

  constructor(
    protected readonly world: World,
    protected readonly auditor: Auditor,
  ) {
    const audit = world.discord.onShow;
    world.discord.onShow = (message) => {
      audit(message);
      this.onShow(message);
    };
  }

  act() {
    const { chance } = this.world;
    if (this.views.size === 0 || chance.of(0.02)) this.command();
    else if (this.lastClick && chance.of(0.08)) this.lastClick();
    else this.click();
    if (this.world.mishap(0.01)) this.deleteLiveBoard();
  }

  /** Someone clicks once on each board that the bot could not reach. */
  revisitBoards() {
    for (const { chat } of this.auditor.games.values()) {
      const view = chat.isBehind && this.world.discord.messages.get(chat.message?.id ?? '');
      const button = view && ownButtonOf(view);
      if (!view || !button) continue;
      this.press('209', view, button);
    }
  }

  /** Whether this person still makes moves. */
  isPlaying(_userId: string) {
    return true;
  }

  protected onShow(message: Message) {
    const older = this.views.get(message.id)?.slice(-3) ?? [];
    if (chatButtonsOf(message).length > 0 && !isOverlooked(message))
      this.views.set(message.id, [...older, message]);
    else this.views.delete(message.id);
    const [oldest] = this.views.keys();
    if (oldest && this.views.size > BOARDS_IN_VIEW) this.views.delete(oldest);
  }

  /** A message as someone sees it, which may lag. */
  protected viewOf(id = '') {
    const { chance, discord } = this.world;
    const latest = discord.messages.get(id);
    return latest && chance.of(0.1) ? chance.pick(this.views.get(id) ?? [latest]) : latest;
  }

  protected isManager(_userId: string) {
    return false;
  }

  protected deleteLiveBoard() {
    const id = this.world.chance.pick(this.auditor.liveGames)?.chat.message?.id;
    if (!id) return;
    this.world.discord.deleteByHand(id);
    this.views.delete(id);
  }

  private command() {
    const { chance } = this.world;
    const [by, other] = [chance.pick(PEOPLE), chance.pick(PEOPLE)];
    const opponent = {
      options: [{ name: 'opponent', value: other }],
      resolved: { users: { [other]: userOf(other) } },
    };
    if (chance.of(0.2)) return this.seekOpponent(by, other);
    const games = { name: 'games', value: chance.pick([2, 2, 4]) };
    const easy = { name: 'computer', value: 'easy' };
    const data = chance.pick([
      { name: 'dice' },
      { name: 'connect4' },
      { name: 'connect4', ...opponent },
      { name: 'connect4' },
      { name: 'connect4', options: [games] },
      { name: 'connect4', ...opponent, options: [...opponent.options, games] },
      { name: 'connect4', ...opponent, options: [...opponent.options, games] },
      {
        name: 'connect4',
        options: [easy, ...chance.pick([[], [games], [{ name: 'private', value: true }]])],
      },
      { name: 'tally' },
    ]);
    this.run(by, chance.pick(HAUNTS).id, data);
  }

  /** One person alone, or two in the same instant, who may be heard by two processes. */
  private seekOpponent(...people: string[]) {
    const { chance } = this.world;
    const data = { name: 'connect4', options: [{ name: 'games', value: 6 }] };
    const channelId = chance.pick(HAUNTS).id;
    for (const by of people.slice(chance.of(0.5) ? 1 : 0)) this.run(by, channelId, data);
  }

  protected run(by: string, channelId: string, data: object) {
    this.send(by, channelId, { type: 2, data: { type: 1, ...data } });
  }

  private click() {
    const { chance } = this.world;
    const history = chance.pick([...this.views.values()]);
    const view = chance.of(0.1) ? chance.pick(history) : (history.at(-1) as Message);
    const buttons = chatButtonsOf(view).filter(({ label }) => label !== 'Review');
    let button = chance.pick(buttons);
    for (let tries = 0; tries < 2 && RARELY.has(button.label ?? ''); tries++) {
      button = chance.pick(buttons);
    }
    const likely = /<@(\d+)>,|(?:Dice · |\n\*\*)user(\d+)/.exec(textOf(view));
    const by = (chance.of(0.9) && (likely?.[1] ?? likely?.[2])) || chance.pick(PEOPLE);
    if (isPrivate(view)) this.views.delete(view.id);
    this.press(by, view, button);
  }

  press(by: string, view: Message, { custom_id: customId = '', label = '' }) {
    this.lastClick = () => {
      const click = { type: 3, data: { custom_id: customId }, message: view };
      const id = this.send(by, view.channelId, click, view.id);
      this.auditor.noteClick({ id, by, at: this.world.time.now(), view, customId, label });
    };
    this.lastClick();
  }

  send(by: string, channelId: string, details: object, clickedId?: string, hearers?: BotProcess[]) {
    const sent = this.world.discord.open(by, channelId, clickedId);
    const { guildId, claims, parentId, mayMakeThreads } = this.world.discord.channelOf(channelId);
    const userMay =
      MAY_POST | Flags.UseExternalApps | (this.isManager(by) ? Flags.ManageGuild : 0n);
    const botMay = MAY_POST | (parentId || mayMakeThreads ? MAY_USE_THREADS : 0n);
    const type = parentId ? ChannelType.PublicThread : ChannelType.GuildText;
    const payload = {
      id: sent.id,
      token: sent.id,
      application_id: '1',
      guild_id: guildId,
      channel: { id: channelId, type, parent_id: parentId },
      member: { user: userOf(by), permissions: `${userMay}` },
      authorizing_integration_owners: claims === 'absent' ? { 1: by } : { 0: '1' },
      app_permissions: claims === 'member' ? `${botMay}` : '0',
      ...details,
    };
    this.world.deliver(sent, payload, hearers);
    return sent.id;
  }
}
