import { Refusal } from '../refusals.ts';

const REQUESTS_A_WINDOW = 50;
const WINDOW_MS = 1000;

export const RATE_LIMITED = 'You are being rate limited.';

/** Discord's limit on all requests made with the bot's token. */
export class GlobalRateLimit {
  private resetAt = 0;
  private used = 0;

  /** Counts a request, and returns its refusal when it is one too many. */
  take(now: number): Refusal | undefined {
    if (now >= this.resetAt) {
      this.resetAt = now + WINDOW_MS;
      this.used = 0;
    }
    if (++this.used <= REQUESTS_A_WINDOW) return undefined;
    const seconds = (this.resetAt - now) / 1000;
    return new Refusal(
      429,
      { message: RATE_LIMITED, retry_after: seconds, global: true },
      {
        'Retry-After': String(Math.ceil(seconds)),
        'X-RateLimit-Global': 'true',
        'X-RateLimit-Scope': 'global',
      },
    );
  }
}
