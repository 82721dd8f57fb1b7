import { buttonsOf, textOf } from '../../support/reading.ts';
import { Auditor } from '../auditor.ts';
import { Crowd } from '../crowd.ts';
import type { Message } from '../fake-discord.ts';
import { DAY, HOUR, MINUTE, type YearWorld } from './world.ts';

const MANAGER = '220';
const MEMBERS = ['221', '222'] as const;

/** A server's manager and members, who know only what Discord shows them. */
export class Club extends Crowd {
  /** For a while, nobody joins anything. */
  isQuiet = false;
  onResume: (name: string) => void = () => {};
  private readonly seen = new Set<string>();

  constructor(private readonly year: YearWorld) {
    super(year, new Auditor(year));
    // That auditor expects every second to be lived. The year has its own.
    year.store.onCommit = () => {};
    year.discord.onShow = () => {};
  }

  /** Runs a command in a calm moment, and returns its answer. */
  ask(channelId: string, name: string, values: object = {}, resolved?: object, by = MANAGER) {
    const options = Object.entries(values).map(([key, value]) => ({ name: key, value }));
    const data = { type: 1, name, options, resolved };
    return this.calmly(() => this.send(by, channelId, { type: 2, data }));
  }

  /** Presses the first button whose id has these words. */
  tap(message: Message | undefined, words: RegExp, by = MANAGER) {
    const id =
      message &&
      buttonsOf(message).find((each) => !each.disabled && words.test(each.custom_id ?? ''));
    if (!message || !id) return undefined;
    const click = { type: 3, data: { custom_id: id.custom_id }, message };
    return this.calmly(() => this.send(by, message.channelId, click, message.id));
  }

  /** The simulation's engine takes any move as the solution. */
  async solveDaily(channelId: string) {
    const puzzle = await this.ask(channelId, 'puzzle');
    const view = await this.tap(puzzle, /:drop:/);
    return view !== undefined && textOf(view).includes('Solved');
  }

  /** Reacts to a message when it first shows. */
  read(message: Message) {
    const { year } = this;
    const { chance, time } = year;
    if (this.seen.has(message.id)) return;
    this.seen.add(message.id);
    const has = (words: RegExp) =>
      buttonsOf(message).some((each) => words.test(each.custom_id ?? ''));
    if (has(/^tournament:\d+:join$/) && !this.isQuiet) {
      const joiners = MEMBERS.slice(0, chance.of(0.15) ? 2 : 1);
      for (const by of joiners) this.whenUp(time.now(), () => this.tap(message, /:join$/, by));
    }
    if (has(/:remote:check-in$/) && MEMBERS.every((id) => textOf(message).includes(id))) {
      for (const by of MEMBERS) this.whenUp(time.now(), () => this.tap(message, /check-in$/, by));
    }
    if (has(/^\/tournament:revive/)) {
      this.whenUp(time.now() + chance.between(HOUR, 10 * DAY), async () => {
        this.onResume(/\*\*(.+)\*\*/.exec(textOf(message))?.[1] ?? '');
        await this.tap(message, /revive/);
      });
    }
  }

  /** People who find the bot down come back later. */
  whenUp(moment: number, deed: () => unknown) {
    const { year } = this;
    year.at(moment, () => (year.isUp ? deed() : this.whenUp(year.time.now() + 20 * MINUTE, deed)));
  }

  protected override isManager(userId: string) {
    return userId === MANAGER;
  }

  /** Every process still hears it. */
  private async calmly(send: () => string) {
    const { year } = this;
    const { isCalm } = year;
    year.isCalm = true;
    const id = send();
    await year.time.advance(1200);
    year.isCalm = isCalm;
    return year.discord.messages.get(year.discord.interactions.get(id)?.originalId ?? '');
  }
}
