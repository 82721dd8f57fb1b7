import type { APIInteraction } from 'discord.js';
import { Passes } from '../../src/web/live/passes.ts';
import { BotProcess } from './bot-process.ts';
import { Chance } from './chance.ts';
import { CHANNELS } from './channels.ts';
import { FakeDiscord, type Sent } from './fake-discord.ts';
import { FakeTime } from './fake-time.ts';
import { MemoryStore } from './memory-store.ts';

/** Discord, the store and the bot's processes, and the bad luck that befalls them. */
export class World {
  readonly time = new FakeTime();
  readonly store = new MemoryStore();
  readonly discord = new FakeDiscord(this.time);
  readonly chance: Chance;
  /** When nobody could have played: no process ran, or the store was down. */
  readonly outages: { from: number; to: number }[] = [];
  readonly servers = new Set(['301', '302']);
  /** When the gateway looked open and carried nothing. */
  readonly silences: { from: number; to: number }[] = [];
  /** It fails in outages alone. Each failure refunds blitz clocks, which would hide other faults. */
  readonly isStoreSteady: boolean;
  readonly hasPubSub: boolean;
  /** Many hosts have no public address. */
  readonly hasPage: boolean;
  readonly passes = new Passes('token', this.time);
  /** When the store last failed or dawdled, or a process came or went. */
  private stumbledAt = 0;
  /** Every message is lost, though no subscription breaks. */
  losesHints = false;
  isCalm = false;
  firstBreak: string | undefined;
  processes: BotProcess[] = [];
  storeQuestions = 0;
  private storeBackAt = 0;

  constructor(readonly seed: number) {
    this.chance = new Chance(seed);
    this.isStoreSteady = seed % 4 === 0;
    this.hasPubSub = seed % 3 !== 0;
    this.hasPage = seed % 5 !== 0;
    this.startProcess();
  }

  startProcess() {
    const process = new BotProcess(this);
    this.processes.push(process);
    this.stumble();
    return process;
  }

  kill(process: BotProcess) {
    process.isAlive = false;
    this.processes = this.processes.filter(({ isAlive }) => isAlive);
    this.stumble();
    for (const cut of process.lines) cut();
  }

  stumble() {
    this.stumbledAt = this.time.now();
  }

  /** The end of the latest trouble for which a process may give time back. */
  get troubledUntil() {
    return Math.max(this.stumbledAt, this.storeBackAt, this.silences.at(-1)?.to ?? 0);
  }

  stopStore(ms: number) {
    const from = this.time.now();
    this.storeBackAt = from + ms;
    this.outages.push({ from, to: this.storeBackAt });
    for (const { subscription } of this.processes) subscription.reopen();
  }

  get isStoreDown() {
    return this.time.now() < this.storeBackAt;
  }

  private get silenceLeft() {
    return Math.max(0, (this.silences.at(-1)?.to ?? 0) - this.time.now());
  }

  /** What a silent gateway holds back arrives when it recovers. */
  overGateway(ms: number, arrive: () => void) {
    this.time.after(ms, () =>
      this.silenceLeft > 0 ? this.overGateway(this.silenceLeft, arrive) : arrive(),
    );
  }

  mishap(probability: number) {
    return !this.isCalm && this.chance.of(probability);
  }

  broken(promise: string) {
    this.firstBreak ??= promise;
  }

  expect(holds: boolean, otherwise: string) {
    if (!holds) this.broken(otherwise);
  }

  /** Now and then: a crash, a second process as in a rolling deploy, an outage or a closed route. */
  stir() {
    const { chance, time } = this;
    const now = time.now();
    if (this.mishap(0.003)) this.discord.expireTokens();
    for (const { id, mayArchive } of [...CHANNELS, ...this.discord.threads.values()]) {
      if (mayArchive && this.mishap(0.02)) this.discord.archived.add(id);
    }
    if (this.silenceLeft === 0 && this.mishap(0.002)) {
      this.silences.push({ from: now, to: now + chance.between(500, 8000) });
    }
    for (const { subscription } of this.processes) {
      if (this.mishap(0.002)) subscription.breakFor(chance.between(100, 20_000));
    }
    if (this.processes.length === 1 && this.mishap(0.004)) {
      this.startProcess();
    } else if (this.processes.length > 0 && this.mishap(0.008)) {
      this.kill(chance.pick(this.processes));
      if (this.processes.length > 0) return;
      const to = now + chance.between(50, 4000);
      this.outages.push({ from: now, to });
      time.after(to - now, () => this.startProcess());
    } else if (!this.isStoreDown && this.mishap(0.002)) {
      this.stopStore(chance.between(300, 5000));
    }
  }

  /** Every process hears it, some of them late or twice. */
  deliver(sent: Sent, payload: object, hearers = [...this.processes]) {
    let isPrompt = hearers.length > 0;
    for (const process of hearers) {
      for (let times = this.mishap(0.03) ? 2 : 1; times > 0; times--) {
        const isLate = this.mishap(0.01);
        isPrompt &&= !isLate;
        const delay = this.chance.between(1, isLate ? 4000 : 15);
        this.overGateway(delay, () => process.hear(payload as APIInteraction));
      }
    }
    this.time.after(3001, () => {
      const wasSilent = this.silences.some(({ from, to }) => from <= sent.at + 15 && sent.at < to);
      const isOwed =
        isPrompt && !wasSilent && hearers.every((p) => p.isAlive && !p.unlucky.has(sent.id));
      const isGone = sent.clickedId && !this.discord.messages.has(sent.clickedId);
      if (isOwed && !isGone && !sent.originalId) this.broken(`${sent.id} was never answered`);
    });
  }
}
