import { REST } from 'discord.js';
import { Problem } from '../../base/problem.ts';
import { type Application, fetchApplication } from '../../discord/application.ts';
import { BAD_TOKEN } from '../../discord/gateway.ts';
import { PATIENCE_MS } from '../../discord/logins.ts';
import { explainUnreachable, LONGEST_WAIT_MS } from './reach-discord.ts';

/** By now a request has been answered, or has timed out. */
const LOST_AFTER_MS = PATIENCE_MS + 1000;

export interface Identity {
  readonly rest: REST;
  readonly application: Application;
}

/** Asks Discord whose token this is, without logging in. Throws a `Problem` if it cannot say. */
export async function identify(token: string, apiUrl: string | undefined): Promise<Identity> {
  try {
    // A second try tells why the first was lost.
    const identity = (await ask(token, apiUrl)) ?? (await ask(token, apiUrl));
    if (!identity) throw new Error('TIMEOUT');
    return identity;
  } catch (error) {
    throw error instanceof Problem ? error : explainUnreachable(error, apiUrl && 'DISCORD_API_URL');
  }
}

/**
 * Resolves with undefined if the request is lost. undici neither fails nor aborts a request whose
 * connection closes while it is still loading its parser, which only a process's first can meet.
 */
async function ask(token: string, apiUrl: string | undefined): Promise<Identity | undefined> {
  const rest = new REST({
    ...(apiUrl && { api: apiUrl }),
    // discord.js would sit out a long ban in silence, and retry a 429 that names no wait at once.
    rejectOnRateLimit: ({ retryAfter }) => retryAfter === 0 || retryAfter > LONGEST_WAIT_MS,
  }).setToken(token);
  let timer: NodeJS.Timeout | undefined;
  const lost = new Promise<'lost'>((resolve) => {
    timer = setTimeout(resolve, LOST_AFTER_MS, 'lost');
  });
  rest.once('response', () => clearTimeout(timer));
  const application = await Promise.race([fetchApplication(rest), lost]).finally(() =>
    clearTimeout(timer),
  );
  if (!application) throw new Problem(BAD_TOKEN);
  return application === 'lost' ? undefined : { rest, application };
}
