import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Time } from '../base/time.ts';
import { type Hints, hintOf } from './hints.ts';
import type { Change } from './store.ts';

/** Each announcement costs a command. Alone, it only makes up for a greeting that was lost. */
const ANNOUNCE_EVERY_MS = { together: 60_000, alone: 600_000 } as const;
/** A message that takes longer is lost. */
const DELIVERY_MS = 5000;

const messageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('commit'),
    from: z.string(),
    hint: z.object({ bucket: z.int(), keys: z.array(z.string()), wakeAt: z.number().optional() }),
  }),
  /** Everyone answers `hello` with `here`. After an import, everything has been `replaced`. */
  z.object({ type: z.enum(['hello', 'here', 'replaced']), from: z.string() }),
]);

type Message = z.infer<typeof messageSchema>;

/** Carries each message to every process that listens, its sender included. */
export interface Channel {
  send(text: string): void;
  /** The channel looks open, but carries nothing. */
  reopen(): void;
}

/**
 * Trades hints with the other processes on a channel. A process that finds itself alone there sends
 * none, which saves a command on every commit. Whenever one may have been missed, it tells of a gap.
 */
export class Peers {
  /** Its own message has come back, so the channel works in both directions. */
  areHeard = false;
  private readonly id = randomUUID();
  /** Each with the way to cancel the timer that gives it up. */
  private readonly others = new Map<string, () => void>();
  private cancelAnnouncement: (() => void) | undefined;
  private cancelEchoWait: (() => void) | undefined;
  private cancelAnswerWait: (() => void) | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly hints: Hints,
    private readonly time: Time,
  ) {}

  /** What to send along with a commit, if anyone may be listening. */
  messageFor(bucket: number, change: Change): string | undefined {
    if (this.areHeard && !this.cancelAnswerWait && this.others.size === 0) return undefined;
    return JSON.stringify({ type: 'commit', from: this.id, hint: hintOf(bucket, change) });
  }

  get messageForImport(): string {
    return JSON.stringify({ type: 'replaced', from: this.id });
  }

  onOpen(): void {
    this.cancelAnswerWait = this.time.after(DELIVERY_MS, () => {
      this.cancelAnswerWait = undefined;
    });
    this.announce('hello');
  }

  onClose(): void {
    const timers = [this.cancelAnnouncement, this.cancelEchoWait, this.cancelAnswerWait];
    for (const cancel of [...timers, ...this.others.values()]) cancel?.();
    this.cancelEchoWait = undefined;
    this.others.clear();
    this.setHeard(false);
  }

  onMessage(text: string): void {
    const message = parse(text);
    if (message?.from === this.id) {
      if (message.type === 'hello' || message.type === 'here') this.onEcho();
    } else if (message?.type === 'commit') this.hints.tell(message.hint);
    else if (!message || message.type === 'replaced') this.hints.tellOfGap();
    else this.meet(message);
  }

  private onEcho(): void {
    this.cancelEchoWait?.();
    this.cancelEchoWait = undefined;
    this.setHeard(true);
  }

  private meet({ type, from }: Message): void {
    const cancelGivingUp = this.others.get(from);
    cancelGivingUp?.();
    const giveUp = (): void => {
      this.others.delete(from);
      // It has probably died, and its last hint may not have come.
      this.hints.tellOfGap();
    };
    this.others.set(from, this.time.after(ANNOUNCE_EVERY_MS.together + DELIVERY_MS, giveUp));
    if (!cancelGivingUp || type === 'hello') this.announce('here');
    // Until now it may have thought itself alone.
    if (!cancelGivingUp) this.hints.tellOfGap();
  }

  private announce(type: 'hello' | 'here'): void {
    const pause = ANNOUNCE_EVERY_MS[this.others.size > 0 ? 'together' : 'alone'];
    this.cancelAnnouncement?.();
    this.cancelAnnouncement = this.time.after(pause, () => this.announce('here'));
    this.cancelEchoWait ??= this.time.after(DELIVERY_MS, () => this.channel.reopen());
    this.channel.send(JSON.stringify({ type, from: this.id }));
  }

  private setHeard(areHeard: boolean): void {
    if (areHeard === this.areHeard) return;
    this.areHeard = areHeard;
    this.hints.tellOfGap();
  }
}

function parse(text: string): Message | undefined {
  try {
    return messageSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
