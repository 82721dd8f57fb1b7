import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Problem } from '../../base/problem.ts';
import { sleep } from '../../base/time.ts';
import type { Place } from '../../play/place.ts';
import { type ChoiceParts, choicesFor } from './choices.ts';
import { type Credentials, OAuth } from './oauth.ts';
import type { Session, SignInAnswer, SignInFailure, SignInRequest } from './protocol.ts';

/**
 * For everyone together, since Discord's proxy hides who is asking. It keeps strangers from
 * spending the requests that Discord allows the bot.
 */
export const SIGN_IN_LIMITS = { requests: 50, perMs: 10_000, bytes: 1024, sendMs: 5000 } as const;

/** Discord may list someone in an instance a moment after their page has loaded. */
const NEWCOMER_MS = 1000;

const STATUS: Readonly<Record<SignInFailure, number>> = {
  refused: 403,
  busy: 429,
  off: 503,
  unreachable: 503,
};

// It becomes part of a path that is asked for with the bot's token.
const instanceId = z.string().regex(/^[\w-]+$/);
const requestSchema: z.ZodType<SignInRequest> = z.union([
  z.object({ instanceId, code: z.string() }),
  z.object({ instanceId, session: z.object({ accessToken: z.string(), seal: z.string() }) }),
]);

/** Gives passes to a page inside Discord. Only Discord is believed on who has it open, and where. */
export class SignIn {
  private readonly oauth: OAuth;
  private count = 0;
  private countedFrom = 0;

  constructor(
    private readonly parts: ChoiceParts & { readonly log: Logger },
    private readonly publicUrl: string,
    private readonly credentials: Credentials,
  ) {
    this.oauth = new OAuth(credentials);
  }

  /** Never rejects. */
  async answer(request: IncomingMessage): Promise<[status: number, answer: SignInAnswer]> {
    // Node reads no more than the stated length.
    const length = Number(request.headers['content-length']);
    if (!(length <= SIGN_IN_LIMITS.bytes)) return [length ? 413 : 411, { failure: 'refused' }];
    const asked = await read(request);
    if (!asked) return [400, { failure: 'refused' }];
    const answer = await this.signIn(asked).catch((error: unknown): SignInAnswer => {
      const isForHost = error instanceof Problem;
      this.parts.log[isForHost ? 'error' : 'warn'](error, 'A sign-in to the Activity failed');
      return { failure: isForHost ? 'off' : 'unreachable' };
    });
    return ['failure' in answer ? STATUS[answer.failure] : 200, answer];
  }

  private async signIn(asked: SignInRequest): Promise<SignInAnswer> {
    if (this.isOverLimit()) return { failure: 'busy' };
    const accessToken =
      'code' in asked ? await this.oauth.tokenFor(asked.code) : this.tokenIn(asked.session);
    const user = accessToken && (await this.oauth.userOf(accessToken));
    const place = user && (await this.placeOf(asked.instanceId, user.id));
    if (!place) return { failure: 'refused' };
    return {
      session: { accessToken, seal: this.sealOf(accessToken) },
      locale: user.locale,
      publicUrl: this.publicUrl,
      ...(await choicesFor(this.parts, user.id, place)),
    };
  }

  private isOverLimit(): boolean {
    const now = this.parts.time.now();
    if (now - this.countedFrom > SIGN_IN_LIMITS.perMs) [this.count, this.countedFrom] = [0, now];
    return ++this.count > SIGN_IN_LIMITS.requests;
  }

  private async placeOf(instance: string, userId: string): Promise<Place | undefined> {
    const place = await this.oauth.placeOf(instance, userId);
    if (place) return place;
    await sleep(this.parts.time, NEWCOMER_MS);
    return this.oauth.placeOf(instance, userId);
  }

  /** Without the seal, a token that the person gave to any other application would do. */
  private tokenIn({ accessToken, seal }: Session): string | undefined {
    const [given, expected] = [Buffer.from(seal), Buffer.from(this.sealOf(accessToken))];
    const isOurs = given.length === expected.length && timingSafeEqual(given, expected);
    return isOurs ? accessToken : undefined;
  }

  private sealOf(accessToken: string): string {
    const { clientSecret } = this.credentials;
    return createHmac('sha256', clientSecret).update(accessToken).digest('base64url');
  }
}

async function read(request: IncomingMessage): Promise<SignInRequest | undefined> {
  const timer = setTimeout(() => request.destroy(), SIGN_IN_LIMITS.sendMs);
  const body = await json(request).catch(() => undefined);
  clearTimeout(timer);
  return requestSchema.safeParse(body).data;
}
