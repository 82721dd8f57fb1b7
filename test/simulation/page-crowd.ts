import { BEAT_MS } from '../../src/web/live/protocol.ts';
import { buttonsOf } from '../support/reading.ts';
import { isMatch, isTournament, OPEN_BOARD, type StoredGame } from './audited.ts';
import type { Auditor } from './auditor.ts';
import { Chance } from './chance.ts';
import type { Crowd } from './crowd.ts';
import { isPrivate, type Message } from './fake-discord.ts';
import { passIn, Tab } from './tab.ts';
import type { World } from './world.ts';

const MOST_TABS = 16;
const ONLOOKER = '208';

/** The same people on the board page. They go on clicking in chat too, at any move. */
export class PageCrowd {
  private readonly chance: Chance;
  private tabs: Tab[] = [];

  constructor(
    private readonly world: World,
    private readonly auditor: Auditor,
    private readonly crowd: Crowd,
    seed: number,
  ) {
    this.chance = new Chance(seed + 2 ** 30);
    const { onShow } = world.discord;
    world.discord.onShow = (message) => {
      onShow(message);
      if (isPrivate(message)) this.followLink(message);
    };
  }

  /** Returns false to leave this action to chat. */
  act() {
    const { chance } = this;
    this.tabs = this.tabs.filter(({ isClosed }) => !isClosed);
    if (chance.of(0.02)) this.meetMishap();
    if (chance.of(0.05)) this.join();
    return chance.of(0.25) && this.play();
  }

  /** Once all is quiet. */
  checkAndLeave() {
    for (const tab of this.tabs.filter(({ isClosed }) => !isClosed)) {
      this.auditor.pages.checkTab(tab);
      tab.close();
    }
  }

  private join() {
    const { chance, world } = this;
    const live = this.auditor.liveGames;
    const game: StoredGame | undefined = chance.pick(
      chance.of(0.85) ? live.filter(isMatch) : live.filter(isTournament),
    );
    if (!game) return;
    const view = world.discord.messages.get(game.chat.message?.id ?? '');
    const button = view && buttonsOf(view).find(({ label }) => label === OPEN_BOARD);
    const players = playersOf(game).filter((id) => this.crowd.isPlaying(id));
    const comers = chance.of(0.5) ? players.slice(0, 2) : [chance.pick([...players, ONLOOKER])];
    for (const by of comers) {
      const pass = { scope: game.place.guildId, gameId: game.id };
      if (view && button && chance.of(0.3)) this.crowd.press(by, view, button);
      else this.open(world.passes.write(by === ONLOOKER ? pass : { ...pass, userId: by }));
    }
  }

  private followLink(message: Message) {
    const [written] = buttonsOf(message).flatMap((button) => passIn(button) ?? []);
    if (!written) return;
    const { userId } = this.world.passes.read(written) ?? {};
    const isOwn = !userId || userId === this.world.discord.ownerOf(message.id);
    this.world.expect(isOwn, `${message.id} gave away another's seat`);
    this.open(written);
  }

  private open(written: string) {
    const open = this.tabs.filter(({ isClosed }) => !isClosed);
    if (open.length >= MOST_TABS) (open.find(({ game }) => game?.result) ?? open[0])?.close();
    this.tabs.push(new Tab(this.world, this.auditor, this.chance, written));
  }

  private meetMishap() {
    const { chance } = this;
    const tab = chance.pick(this.tabs);
    if (!tab?.isOnline) return;
    chance.pick([
      () => tab.close(),
      () => this.open(tab.written),
      () => tab.loseLine(chance.between(125, 5000)),
      // A phone that sleeps closes nothing, and is given up after a beat or two.
      () => tab.loseLine(chance.between(1000, 40_000), chance.between(BEAT_MS, 2 * BEAT_MS)),
    ])();
  }

  private play() {
    const { chance } = this;
    const seats = this.tabs.filter(
      ({ isOnline, game, pass }) =>
        isOnline && game?.you && this.crowd.isPlaying(pass.userId ?? ''),
    );
    const awaited = seats.filter(({ isToMove, offerFrom }) => isToMove || offerFrom === 'them');
    const tab = chance.pick(chance.of(0.85) ? awaited : seats);
    if (!tab?.game) return false;
    const { result, help, turn, you } = tab.game;
    if (tab.offerFrom === 'them') tab.tap(chance.of(0.7) ? 'accept' : 'decline');
    else if (result && chance.of(0.7)) return false;
    else if (result) tab.tap(tab.offerFrom ? 'cancel' : 'rematch');
    else if (chance.of(0.03)) tab.tap('resign-yes');
    else if (help && chance.of(0.1)) tab.tap(chance.pick(['hint', 'undo']), turn);
    else {
      // Now and then in each of their tabs at once.
      const twins = seats.filter(({ written }) => written === tab.written);
      const favourite = you === 'red' ? 2 : 6;
      for (const each of chance.of(0.2) ? [tab, ...twins] : [tab])
        each.drop(chance.of(0.5) ? favourite : chance.between(1, 7));
    }
    return true;
  }
}

function playersOf(game: StoredGame) {
  if (isTournament(game)) return game.state.entrants.map(({ person }) => person.id);
  const people = isMatch(game) ? [game.state.red, game.state.black] : [];
  return people.map(({ id }) => id).filter((id) => /^\d+$/.test(id));
}
