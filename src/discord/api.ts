import {
  DefaultRestOptions,
  DiscordAPIError,
  type RateLimitData,
  RateLimitError,
  type RawFile,
  REST,
  RESTJSONErrorCodes,
  type RequestMethod,
  type RouteLike,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Meter } from '../base/meter.ts';
import { Held, needsBotToken, withHolds } from './holds.ts';

/** Short enough that a first answer which hangs can be sent again within Discord's 3 seconds. */
const CALLBACK_TIMEOUT_MS = 1250;
const TIMEOUT_MS = 4000;
const UPLOAD_TIMEOUT_MS = 20_000;
const LONGEST_RATE_LIMIT_WAIT_MS = 1000;

export interface ApiRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly route: RouteLike;
  readonly body?: object;
  readonly files?: RawFile[];
  readonly query?: URLSearchParams;
}

/** `refused` means that Discord will not do this, here. After `failed`, the request may or may not have landed. */
export type ApiResult =
  | { readonly status: 'ok'; readonly body: unknown }
  | { readonly status: 'refused'; readonly code: number | string }
  | { readonly status: 'failed' };

/** Sends one request, once. It never rejects. */
export type Api = (request: ApiRequest) => Promise<ApiResult>;

export interface ApiOptions {
  readonly token: string;
  readonly apiUrl: string | undefined;
  readonly log: Logger;
  readonly meter: Meter;
  readonly onBadEmoji: () => void;
}

export function createApi({ token, apiUrl, log, meter, onBadEmoji }: ApiOptions): Api {
  const options = {
    ...(apiUrl && { api: apiUrl }),
    // discord.js would retry at once and without a pause. Callers retry at their own pace.
    retries: 0,
    // Its own 15 seconds would cut an upload short.
    timeout: UPLOAD_TIMEOUT_MS,
    makeRequest: withHolds(DefaultRestOptions.makeRequest, log),
    rejectOnRateLimit: ({ timeToReset, retryAfter }: RateLimitData) =>
      Math.max(timeToReset, retryAfter) > LONGEST_RATE_LIMIT_WAIT_MS,
    handlerSweepInterval: 60_000,
  };
  const asBot = new REST(options);
  // Discord exempts interaction tokens from its global limit, but discord.js does not.
  const byInteraction = new REST({ ...options, globalRequestsPerSecond: Infinity });

  return async ({ method, route, body, files, query }) => {
    const auth = needsBotToken(route);
    const isCallback = route.startsWith('/interactions/');
    const abort = new AbortController();
    const timeout = files?.length ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS;
    // Also covers the wait in discord.js's own queue, so an outdated board is never sent late.
    const timer = setTimeout(() => abort.abort(), isCallback ? CALLBACK_TIMEOUT_MS : timeout);
    try {
      // The token is set each time, because discord.js erases it after any 401.
      const rest = auth ? asBot.setToken(token) : byInteraction;
      const request = { fullRoute: route, body, files, query, auth, signal: abort.signal };
      const answer = await rest.request({ ...request, method: method as RequestMethod });
      return { status: 'ok', body: answer };
    } catch (error) {
      const code = error instanceof DiscordAPIError ? codeOf(error) : undefined;
      if (error instanceof DiscordAPIError && error.message.includes('INVALID_EMOJI')) onBadEmoji();
      meter.discordFailed(`${code ?? 'none'}`);
      // A wait is logged once, as it begins. A second answer is routine while two processes run.
      const isRoutine =
        error instanceof Held ||
        error instanceof RateLimitError ||
        code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
      log[isRoutine ? 'debug' : 'warn'](
        error,
        `Discord did not take a ${method} on ${route.split('/')[1]}`,
      );
      return code === undefined || isAboutSender(error)
        ? { status: 'failed' }
        : { status: 'refused', code };
    } finally {
      clearTimeout(timer);
    }
  };
}

/** An upload that is too large may be stopped before Discord, by a page that has no code. */
function codeOf({ status, code }: DiscordAPIError): number | string | undefined {
  return status === 413 ? RESTJSONErrorCodes.RequestEntityTooLarge : code;
}

/** Such an answer says nothing of the channel, which a refusal would mark as closed to the bot. */
function isAboutSender(error: unknown): boolean {
  if (!(error instanceof DiscordAPIError)) return false;
  if (error.code === RESTJSONErrorCodes.CloudflareIsBlockingYourRequest) return true;
  return error.code === RESTJSONErrorCodes.GeneralError && [401, 403].includes(error.status);
}
