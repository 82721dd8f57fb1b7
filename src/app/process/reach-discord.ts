import { once } from 'node:events';
import { type Client, DiscordAPIError, HTTPError, RateLimitError } from 'discord.js';
import type { Logger } from 'pino';
import { WebSocket } from 'ws';
import { ZodError } from 'zod';
import { messageOf } from '../../base/message-of.ts';
import { Problem } from '../../base/problem.ts';
import { PATIENCE_MS } from '../../discord/logins.ts';

/** Discord's ordinary limits on starting pass within five seconds. */
export const LONGEST_WAIT_MS = 6000;
const SLOW_LOGIN_MS = 3000;

const NOT_DISCORD =
  "something else answered in its place, such as a network's sign-in page, a proxy or a Cloudflare block";

/** Matched against `signOf` an error. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/ENOTFOUND|EAI_/, 'its name could not be looked up, so DNS is failing or there is no network'],
  [/ECONNREFUSED|EACCES|EPERM/, 'the connection was refused, perhaps by a firewall'],
  [/UNREACH|ENETDOWN|EADDRNOTAVAIL/, 'there is no route to it from this network'],
  [
    /ECONNRESET|EPIPE|UND_ERR_SOCKET|^closed with/,
    'the connection was cut, perhaps by a firewall or proxy',
  ],
  [/TIMEDOUT|TIMEOUT|abort/i, 'no answer came in time, so a firewall may be dropping the traffic'],
  [
    /CERT|SSL|TLS|EPROTO|UNABLE_TO_/,
    "no secure connection could be made, so this machine's clock or certificates are wrong, or a proxy is in between",
  ],
  [/^HTTP 5(?!11)|server response: 5(?!11)/, 'it is having trouble, as discordstatus.com may show'],
  [/^HTTP |HPE_|not JSON|server response|HTTP\/1.1 protocol/, NOT_DISCORD],
];

function explainBan(waitMs: number): string {
  const minutes = Math.round(waitMs / 60_000);
  const long = minutes < 120 ? `${minutes} minutes` : `${Math.round(minutes / 60)} hours`;
  const wait = minutes < 2 ? `${Math.round(waitMs / 1000)} seconds` : long;
  return (
    `Discord is turning this machine away (429) for ${waitMs > 0 ? wait : 'a while'}. ` +
    'It has probably banned the IP address, which on a shared host other bots use too. ' +
    'Wait that long, or ask your host for another address.'
  );
}

/** Says in plain words why a request failed. `where` is what the host should check. */
export function explainUnreachable(error: unknown, where = "this machine's connection"): Problem {
  if (error instanceof RateLimitError) return new Problem(explainBan(error.retryAfter));
  const sign = signOf(error);
  const cause = CAUSES.find(([pattern]) => pattern.test(sign))?.[1] ?? 'the request failed';
  return new Problem(`Cannot reach Discord: ${cause} (${sign}). Check ${where}, then try again.`);
}

/** The short technical name of a failure, such as ECONNRESET or HTTP 503. */
function signOf(error: unknown): string {
  if (error instanceof HTTPError || error instanceof DiscordAPIError) return `HTTP ${error.status}`;
  if (error instanceof ZodError || error instanceof SyntaxError) return 'not JSON of its kind';
  const { code } = error as { code?: unknown };
  return typeof code === 'string' ? code : messageOf(error);
}

function explainGateway(error: unknown, url: string): Problem {
  return explainUnreachable(error, `that this machine may open a WebSocket to ${url}`);
}

/** Waits for the gateway's greeting and leaves, which spends no login. */
export async function checkGateway(url: string): Promise<void> {
  const socket = new WebSocket(`${url}?v=10&encoding=json`).on('error', () => {});
  try {
    const closed = once(socket, 'close').then(([code]) => {
      throw new Error(`closed with code ${code}`);
    });
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await Promise.race([once(socket, 'message', { signal }), closed]);
  } catch (error) {
    throw explainGateway(error, url);
  } finally {
    socket.terminate();
  }
}

/** Logs in, and logs a ban or an unreachable gateway, which discord.js would retry in silence. */
export async function logIn(
  client: Client,
  token: string,
  url: string,
  log: Logger,
): Promise<void> {
  client.rest.on('response', (_, { status, headers }) => {
    const waitMs = Number(headers.get('Retry-After')) * 1000;
    if (status === 429 && waitMs > LONGEST_WAIT_MS) log.error(explainBan(waitMs));
  });
  const slow = setTimeout(
    () => void checkGateway(url).catch((error: unknown) => log.error(messageOf(error))),
    SLOW_LOGIN_MS,
  );
  try {
    await client.login(token);
  } catch (error) {
    throw explainGateway(error, url);
  } finally {
    clearTimeout(slow);
  }
}
