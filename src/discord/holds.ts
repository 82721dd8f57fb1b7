import type { RESTOptions, ResponseLike } from 'discord.js';
import type { Logger } from 'pino';

/** For a 429 that names no wait, which discord.js would send again at once. */
const UNSTATED_WAIT_MS = 5000;
const EVERYTHING = 'every request';
const AS_BOT = "every request with the bot's token";

type Send = RESTOptions['makeRequest'];

/** The request was not sent, because Discord has asked for a wait. */
export class Held extends Error {}

/**
 * Sends nothing that a 429 has ruled out, until its wait is over. discord.js forgets any 429 that
 * it throws, unless a bucket's headers came with it, and Discord bans an address that ignores them.
 */
export function withHolds(send: Send, log: Logger): Send {
  /** When each hold ends, by what it covers. */
  const holds = new Map<string, number>();
  const isHeld = (scope: string): boolean => Date.now() < (holds.get(scope) ?? 0);

  function hold(scope: string, waitMs: number, request: string): void {
    const wait = `${Math.ceil(waitMs / 1000)} s`;
    for (const old of holds.keys()) if (!isHeld(old)) holds.delete(old);
    const earlier = holds.get(scope);
    holds.set(scope, Math.max(earlier ?? 0, Date.now() + waitMs));
    if (earlier) return;
    if (scope !== EVERYTHING) {
      log.warn(`Discord asks for a wait (429): holding ${request} for ${wait}`);
      return;
    }
    log.error(
      `Discord is turning this machine away (429): holding every request for ${wait}. ` +
        'On a shared host, other bots use the same IP address and can cause this.',
    );
  }

  return async (url, init) => {
    if (holds.size > 0 && scopesOf(url, init.method).some(isHeld)) throw new Held();
    const response = await send(url, init);
    if (response.status !== 429) return response;
    const { headers } = response;
    const [route = EVERYTHING, kind = EVERYTHING] = scopesOf(url, init.method);
    // A route may hold a token, so the log gets only its first word.
    const named = `each ${init.method} on one of its ${route.split('/')[1]}`;
    if (headers.has('X-RateLimit-Global')) hold(kind, waitOf(response), kind);
    else if (headers.has('X-RateLimit-Scope') || headers.has('X-RateLimit-Bucket'))
      hold(route, waitOf(response), named);
    // Discord's own limits always say what they cover. This one is on the machine's address.
    else hold(EVERYTHING, waitOf(response), EVERYTHING);
    return response;
  };
}

/** Any other route carries an interaction's token. */
export function needsBotToken(route: string): boolean {
  return /^\/(channels|guilds|users)\//.test(route);
}

/** All that a request falls under, narrowest first. A channel's or token's messages share a limit, as do a server's members. */
function scopesOf(url: string, method = 'GET'): string[] {
  const path = new URL(url).pathname.replace(/^.*?\/v\d+/, '');
  const route = `${method} ${path.replace(/\/(messages|members|roles)\/[^/]+/g, '/$1/:id')}`;
  return needsBotToken(path) ? [route, AS_BOT, EVERYTHING] : [route, EVERYTHING];
}

function waitOf({ headers }: ResponseLike): number {
  const seconds = Number(headers.get('Retry-After'));
  return seconds > 0 ? seconds * 1000 : UNSTATED_WAIT_MS;
}
