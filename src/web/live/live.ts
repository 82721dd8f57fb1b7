import { z } from 'zod';
import { troubleOf } from '../../discord/router.ts';
import { StoreError } from '../../store/store.ts';
import { text } from '../../ui/text.ts';
import { translatorFor } from '../../ui/translator.ts';
import { Leases } from './leases.ts';
import type { LiveParts } from './parts.ts';
import type { Pass } from './passes.ts';
import type { ClosedBecause, FromBot, FromPage } from './protocol.ts';
import { Rooms, type Send } from './rooms.ts';
import { Seat, type SeatParts } from './seat.ts';

/** Counted apart, so that no crowd of watchers can keep a player out. */
export const MOST_PAGES = { watchers: 2000, seats: 2000, ofOnePlayer: 10 } as const;
/** Far more than anyone taps. */
export const RATE = { messages: 30, perMs: 3000 } as const;

const messageSchema: z.ZodType<FromPage> = z.union([
  z.object({
    type: z.literal('hello'),
    pass: z.string(),
    language: z.string(),
    isHidden: z.boolean().optional(),
  }),
  z.object({ type: z.literal('hidden'), isHidden: z.boolean() }),
  z.object({ type: z.literal('act'), words: z.array(z.string()), timesMoved: z.int().optional() }),
]);

/** One page's connection, whatever carries it. */
export interface Line {
  readonly send: Send;
  close(): void;
}

export interface Visit {
  /** It has shown a pass. */
  readonly isAdmitted: boolean;
  receive(text: string): void;
  /** The connection has closed. */
  end(): void;
}

/** The bot's side of every open page. */
export class Live {
  private readonly parts: SeatParts;
  private readonly pages = new Map<string, number>();
  private readonly inHand = new Set<Promise<void>>();

  constructor(parts: LiveParts) {
    const paint: LiveParts['paint'] = (game) => this.track(parts.paint(game));
    this.parts = {
      ...parts,
      paint,
      rooms: new Rooms(parts),
      leases: new Leases(parts),
      startedAt: parts.time.now(),
    };
  }

  /** Resolves when all that pages have asked for is done. */
  async drain(): Promise<void> {
    while (this.inHand.size > 0) await Promise.allSettled(this.inHand);
    await this.parts.leases.drain();
  }

  visit(line: Line): Visit {
    const { time } = this.parts;
    const say = (message: FromBot): void => line.send(JSON.stringify(message));
    let guest: Guest | undefined;
    let [count, countedFrom] = [0, 0];
    const end = (): void => {
      guest?.leave();
      guest = undefined;
    };
    const close = (because?: ClosedBecause): void => {
      if (because) say({ type: 'closed', because });
      end();
      line.close();
    };
    return {
      get isAdmitted() {
        return guest !== undefined;
      },
      end,
      receive: (received) => {
        if (time.now() - countedFrom > RATE.perMs) [count, countedFrom] = [0, time.now()];
        const message = ++count <= RATE.messages ? parse(received) : undefined;
        if (message?.type === 'hello' && !guest) {
          const admitted = this.admit(message, line.send);
          if (typeof admitted === 'string') return close(admitted);
          guest = admitted;
        } else if (message?.type === 'hidden' && guest) guest.seat?.setHidden(message.isHidden);
        else if (message?.type !== 'act' || !guest?.seat) close();
        else if (time.now() > guest.expiresAt) close('expired');
        else void this.track(this.act(guest.seat, message, guest.language).then(say));
      },
    };
  }

  private admit(
    { pass: written, language, isHidden = false }: FromPage & { type: 'hello' },
    send: Send,
  ): Guest | ClosedBecause {
    const { passes, rooms, time } = this.parts;
    const pass = passes.read(written);
    if (!pass || time.now() > (pass.expiresAt ?? Infinity)) return 'expired';
    const limits = limitsOf(pass);
    if (limits.some(([name, most]) => (this.pages.get(name) ?? 0) >= most)) return 'full';
    const count = (change: number): void => {
      for (const [name] of limits) {
        const pages = (this.pages.get(name) ?? 0) + change;
        if (pages > 0) this.pages.set(name, pages);
        else this.pages.delete(name);
      }
    };
    count(1);
    const { scope, gameId, userId, expiresAt = Infinity } = pass;
    const seat =
      userId === undefined ? undefined : new Seat(this.parts, { scope, userId, expiresAt }, send);
    seat?.setHidden(isHidden);
    seat?.sitAt(gameId);
    const leaveRoom = seat ? undefined : rooms.join(scope, gameId, send);
    const leave = (): void => {
      count(-1);
      seat?.leave();
      leaveRoom?.();
    };
    return { seat, language, expiresAt, leave };
  }

  private async act(
    seat: Seat,
    { words, timesMoved }: FromPage & { type: 'act' },
    language: string,
  ): Promise<FromBot> {
    const refusal = await seat.act(words, timesMoved).catch((error: unknown) => {
      this.parts.log[error instanceof StoreError ? 'warn' : 'error'](error);
      return text(troubleOf(error));
    });
    return {
      type: 'done',
      words:
        refusal && plainText(translatorFor(language).say(refusal), language, this.parts.time.now()),
    };
  }

  private track(work: Promise<void>): Promise<void> {
    const tracked = work.finally(() => this.inHand.delete(tracked));
    this.inHand.add(tracked);
    return tracked;
  }
}

interface Guest {
  readonly seat: Seat | undefined;
  readonly language: string;
  readonly expiresAt: number;
  leave(): void;
}

function limitsOf({ userId }: Pass): [name: string, most: number][] {
  return userId
    ? [
        ['seats', MOST_PAGES.seats],
        [userId, MOST_PAGES.ofOnePlayer],
      ]
    : [['watchers', MOST_PAGES.watchers]];
}

function parse(received: string): FromPage | undefined {
  try {
    return messageSchema.parse(JSON.parse(received));
  } catch {
    return undefined;
  }
}

/** The catalogues are written for chat, so this says in plain words what only Discord can show. */
function plainText(markdown: string, language: string, now: number): string {
  const inMinutes = (seconds: string): string =>
    new Intl.RelativeTimeFormat(translatorFor(language).language).format(
      Math.ceil((Number(seconds) * 1000 - now) / 60_000),
      'minute',
    );
  return markdown
    .replace(/<t:(\d+)[^>]*>/g, (_, seconds: string) => inMinutes(seconds))
    .replace(/<@[^>]*>/g, '…')
    .replace(/\\(.)|\*\*|`/g, '$1');
}
