import { DECISIONS } from '../../src/features/tournaments/state.ts';
import { buttonsOf, movesOf, textOf } from '../support/reading.ts';
import { isTournament, type StoredGame } from './audited.ts';
import { Crowd, HAUNTS, userOf } from './crowd.ts';
import { isPrivate, type Message } from './fake-discord.ts';

const ORGANISER = '220';
const PLAYING_MANAGER = '222';
const TIE = '441762455537467554571241637733332612611622';
/** In the first the bot may make threads, and in the second it may not. */
const HALLS = ['401', '403'];
/** Longer than any click can be on its way, so that none comes after the forgetting. */
const LEAVING_MS = 15_000;

const options = (values: object) =>
  Object.entries(values).map(([name, value]) => ({ name, value }));

type Odds = Record<string, number>;

const IN_LOBBY: Odds = {
  Join: 30,
  'Check in': 30,
  Leave: 3,
  Start: 2,
  Players: 1,
  'Move down': 0.5,
  Cancel: 0.1,
};
const UNDER_WAY: Odds = {
  Join: 4,
  Pause: 0.5,
  Withdraw: 0.2,
  Players: 1.5,
  Games: 0.5,
  'My game': 1,
  'Move down': 0.3,
};
const FOR_PLAYERS = ['Join', 'Check in', 'Leave', 'Pause', 'Withdraw', 'My game'];
const CONFIRMING = [
  'Delete',
  'Resign',
  'Remove',
  'Withdraw',
  'Cancel the tournament',
  'Make the ruling',
  'Play',
];
/** Shorter than Discord would let anyone ask for, so that they end among the faults. */
const PLANS = [
  { format: 'knockout' },
  { format: 'knockout' },
  { format: 'knockout', games: 1 },
  { format: 'arena', length: 1 },
  { format: 'arena', length: 1, opening: 'balanced' },
  { format: 'league', days: 0.001 },
  { format: 'league', days: 0.001, games: 2 },
];
/** In minutes. The last calls its players after 12 seconds, and is mostly started by hand. */
const STARTS = [0.5, 1, 10.2];
const AT_TABLE: Odds = { Die: 3, 'Re-roll': 4, 'Keep all': 3, Odds: 0.3, 'Move down': 0.1 };

/** A game night: tournaments, blitz and dice tables, among people who come and go. */
export class NightCrowd extends Crowd {
  private readonly people = Array.from({ length: 11 }, (_, at) => `${221 + at}`);
  /** They join things, and then never move. */
  private readonly absent = new Set(this.people.slice(0, 1));
  private lastPerson = 240;

  override act() {
    const { chance, discord } = this.world;
    if (chance.of(0.04)) this.open();
    else if (this.lastClick && chance.of(0.06)) this.lastClick();
    else this.play();
    if (chance.of(0.008)) this.rule();
    if (chance.of(0.001)) this.leaveForGood();
    if (this.world.mishap(0.005)) this.deleteLiveBoard();
    if (this.world.mishap(0.001)) discord.deleteThread(chance.pick([...discord.threads.keys()]));
  }

  /** Nothing shows that a lobby was deleted, until someone tries to open another. */
  override revisitBoards() {
    super.revisitBoards();
    for (const { place, chat, state } of this.auditor.liveGames.filter(isTournament)) {
      if (!chat.message || this.world.discord.messages.has(chat.message.id)) continue;
      this.run(ORGANISER, place.channelId, {
        name: 'tournament',
        options: options({ format: state.format }),
      });
    }
  }

  override isPlaying(userId: string) {
    return this.people.includes(userId) && !this.absent.has(userId);
  }

  protected override onShow(message: Message) {
    super.onShow(message);
    if (buttonsOf(message).length === 0) return;
    if (!isPrivate(message)) return this.answerPing(message);
    const { chance, time, discord } = this.world;
    const by = discord.ownerOf(message.id);
    const label = buttonsOf(message)[0]?.label ?? '';
    if (!by || !CONFIRMING.includes(label)) return;
    // Once on the list, and once more on the question.
    if (label === 'Remove' && !chance.of(0.5)) return;
    time.after(chance.between(200, 900), () => {
      if (label === 'Delete') this.auditor.books.leavers.add(by);
      const button = chance.pick(buttonsOf(message).filter((each) => each.label === label));
      this.press(by, message, button);
    });
  }

  /** Most who are called to check in, or to a league's game, press the ping's own button. */
  private answerPing(message: Message) {
    const { chance, time } = this.world;
    const [button] = buttonsOf(message);
    if (!button?.custom_id?.includes(':remote:')) return;
    for (const [, by = ''] of message.content.matchAll(/<@(\d+)>/g)) {
      const press = () => this.people.includes(by) && this.press(by, message, button);
      if (chance.of(0.8)) time.after(chance.between(200, 3000), press);
    }
  }

  /** Now and then it is a player who tries, with a manager's rights or without. */
  private rule() {
    const { chance } = this.world;
    const { state, place } = chance.pick(this.auditor.liveGames.filter(isTournament)) ?? {};
    const game = state && chance.pick([...state.pairings, ...state.results]);
    if (!state || !place || !game) return;
    const player = state.entrants[chance.pick([game.red, game.black])]?.person.id ?? '';
    if (!this.people.includes(player)) return;
    const decision = chance.pick(DECISIONS);
    const values = { decision, player, reason: 'Lag', game: game.number };
    const by = chance.of(0.7) ? ORGANISER : chance.pick(this.people.slice(0, 3));
    const resolved = { users: { [player]: userOf(player) } };
    this.run(by, place.channelId, { name: 'ruling', options: options(values), resolved });
  }

  /** Looks from game to game, until one gets a click. */
  private play() {
    const [live, earlier] = [this.auditor.liveGames, this.lastClick];
    for (let looks = 0; looks < 4 && this.lastClick === earlier; looks++) {
      const game = this.world.chance.pick(live);
      const view = this.viewOf(game?.chat.message?.id);
      if (!view) continue;
      if (isTournament(game)) this.atTournament(view);
      else if (game.kind === 'dice-table') this.atTable(game, view);
      else this.atBoard(game, view);
    }
  }

  private open() {
    const { chance } = this.world;
    const [by, other] = [chance.pick(this.people), chance.pick(this.people)];
    const live = this.auditor.liveGames.filter(({ parent }) => !parent);
    const kind = chance.pick(['tournament', 'tournament', 'dice', 'connect4']);
    if (kind === 'tournament') {
      // A hall holds one at a time, so without a favourite most nights would see no league.
      const favourite = PLANS[(this.world.seed / 2) % PLANS.length];
      const format = chance.of(0.6) ? favourite : chance.pick(PLANS);
      // A lobby that waits holds no channel, so there could be any number.
      const isWaiting = live.some((game) => isTournament(game) && game.state.isFarOff);
      const start = !isWaiting && chance.of(0.15) && { start: chance.pick(STARTS) };
      const pace = chance.pick(['blitz', 'live']);
      const data = { name: kind, options: options({ ...format, ...start, pace }) };
      return this.run(ORGANISER, chance.pick(HALLS), data);
    }
    if (live.filter((game) => game.kind.startsWith(kind)).length >= (kind === 'dice' ? 1 : 2))
      return;
    const resolved = { users: { [other]: userOf(other) } };
    const values = kind === 'dice' ? { friends: true } : { opponent: other, pace: 'blitz' };
    this.run(by, chance.pick(HAUNTS).id, { name: kind, options: options(values), resolved });
  }

  private atTournament(view: Message) {
    const { chance } = this.world;
    const isLobby = buttonsOf(view).some(({ label }) => label === 'Start');
    const isLeague = textOf(view).includes('league');
    const odds = isLeague ? { ...UNDER_WAY, 'My game': 20 } : UNDER_WAY;
    const button = this.choose(view, isLobby ? IN_LOBBY : odds);
    if (!button || !(isLobby || chance.of(isLeague ? 0.5 : 0.15))) return;
    const isOrganising = !FOR_PLAYERS.includes(button.label ?? '');
    const by = isOrganising && chance.of(0.9) ? ORGANISER : chance.pick(this.people);
    this.press(by, view, button);
  }

  private atTable({ state }: StoredGame, view: Message) {
    const { chance } = this.world;
    const seated = (state as { seats: { player: { id: string } }[] }).seats.map((s) => s.player.id);
    if (buttonsOf(view).some(({ label }) => label === 'Join')) {
      const button = this.choose(view, { Join: 6, Leave: 0.5, Start: 1 });
      const by = button?.label === 'Start' ? seated[0] : chance.pick(this.people);
      if (button && by && this.people.includes(by)) this.press(by, view, button);
      return;
    }
    // Now and then, all in one instant.
    for (const by of chance.of(0.15) ? seated : [chance.pick(seated)]) {
      const button = this.choose(view, AT_TABLE);
      if (button && this.people.includes(by)) this.press(by, view, button);
    }
  }

  private atBoard({ id, state }: StoredGame, view: Message) {
    const { chance } = this.world;
    const { guest } = state as { guest?: { id: string } };
    const by = guest?.id ?? /<@(\d+)>,/.exec(textOf(view))?.[1];
    if (!by || !this.people.includes(by) || (this.absent.has(by) && !guest)) return;
    const moves = movesOf(view) ?? '';
    const isDrawing = (BigInt(id) >> 22n) % 5n === 0n && TIE.startsWith(moves);
    // A favourite column each keeps most games short.
    const favourite = moves.length % 2 === 0 ? 2 : 6;
    const column = isDrawing
      ? TIE[moves.length]
      : chance.of(0.6)
        ? favourite
        : chance.between(1, 7);
    const button = this.choose(view, { Accept: 1, [`${column}`]: 60, Resign: 1, 'Move down': 0.5 });
    if (button) this.press(by, view, button);
  }

  /** Someone new takes their place. */
  private leaveForGood() {
    const { chance, time } = this.world;
    const at = chance.between(0, this.people.length - 1);
    const [by = ''] = this.people.splice(at, 1, `${++this.lastPerson}`);
    this.lastClick = undefined;
    time.after(LEAVING_MS, () => this.run(by, HALLS[0] ?? '', { name: 'forget-me' }));
  }

  /** One of the message's buttons, by the odds of how its label starts. */
  private choose(view: Message, odds: Odds) {
    const weighed = buttonsOf(view).map((button) => {
      const name = Object.keys(odds).find((start) => button.label?.startsWith(start));
      return { button, weight: Math.round(10 * (odds[name ?? ''] ?? 0)) };
    });
    let left = this.world.chance.between(
      1,
      weighed.reduce((sum, { weight }) => sum + weight, 0),
    );
    return weighed.find(({ weight }) => {
      left -= weight;
      return left <= 0;
    })?.button;
  }

  protected override isManager(userId: string) {
    return userId === ORGANISER || userId === PLAYING_MANAGER;
  }
}
