import { STATUS_CODES } from 'node:http';
import { Refusal } from '../refusals.ts';
import { RATE_LIMITED } from './rate-limit.ts';

interface ErrorEffect {
  status: number;
  code?: number;
  /** Seconds, for a 429. Fractions are allowed; the default is 1. */
  retryAfter?: number;
  /** What a 429 covers: its route unless told. A ban of the address has no header but the wait. */
  covers?: 'bot' | 'address';
}

export interface Fault {
  method?: string;
  /** Matched against the decoded path without `/api/v10` or a query. */
  path?: RegExp;
  /** How many requests it hits: 1 unless told, and may be Infinity. */
  times?: number;
  /**
   * `drop` closes the socket without acting, `lose-reply` acts and then closes it, `hang` neither
   * acts nor answers, and `delayMs` acts late.
   */
  effect: ErrorEffect | { delayMs: number } | 'drop' | 'lose-reply' | 'hang';
  /** Close the socket with a TCP reset. discord.js retries after that, but not after a plain close. */
  reset?: boolean;
  /** Called as a request is hit, before the effect. */
  onHit?: () => void;
}

/** Faults waiting for a request. The oldest one that matches takes it. */
export class Faults {
  private readonly armed = new Set<{ fault: Fault; remaining: number }>();

  add(fault: Fault): () => void {
    const entry = { fault, remaining: fault.times ?? 1 };
    if (entry.remaining > 0) this.armed.add(entry);
    return () => this.armed.delete(entry);
  }

  take(method: string, path: string): Fault | undefined {
    for (const entry of this.armed) {
      const { fault } = entry;
      if (fault.method && fault.method.toUpperCase() !== method) continue;
      if (fault.path && path.search(fault.path) < 0) continue;
      if (--entry.remaining <= 0) this.armed.delete(entry);
      fault.onHit?.();
      return fault;
    }
    return undefined;
  }
}

const SCOPE_HEADERS = {
  route: { 'X-RateLimit-Scope': 'user' },
  bot: { 'X-RateLimit-Scope': 'global', 'X-RateLimit-Global': 'true' },
  address: {},
};

export function injectedRefusal({ status, code, retryAfter = 1, covers }: ErrorEffect): Refusal {
  if (status !== 429) {
    return new Refusal(status, { message: `${status}: ${STATUS_CODES[status]}`, code: code ?? 0 });
  }
  return new Refusal(
    status,
    { message: RATE_LIMITED, retry_after: retryAfter, global: covers === 'bot', code },
    { 'Retry-After': String(retryAfter), ...SCOPE_HEADERS[covers ?? 'route'] },
  );
}
