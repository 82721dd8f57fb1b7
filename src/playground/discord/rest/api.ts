import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape as decodePath } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { BOT_TOKEN } from '../directory.ts';
import { isLocal } from '../is-local.ts';
import { Refusal, refusal } from '../refusals.ts';
import type { World } from '../world.ts';
import { applicationRoutes } from './application-routes.ts';
import { channelRoutes } from './channel-routes.ts';
import { type Fault, Faults, injectedRefusal } from './faults.ts';
import { guildRoutes } from './guild-routes.ts';
import { interactionRoutes } from './interaction-routes.ts';
import { GlobalRateLimit, RouteRateLimits } from './rate-limit.ts';
import { parseBody, readBytes } from './request-body.ts';
import type { Route } from './route.ts';

const MAX_REQUEST_BYTES = 25 * 1024 * 1024;
const BASE_PATH = /^\/api(\/v\d+)?/;
/** These carry their own token in the path, and are outside the global rate limit. */
const INTERACTION_PATH = /^\/(interactions|webhooks)\//;

export interface ApiOptions {
  /** The shard count that Discord recommends. The default is 1. */
  shards?: number;
  /** How long each REST request waits before it takes effect. */
  latencyMs?: number;
  /** False keeps no log of requests, only their count. */
  record?: boolean;
  /** Limits each channel's messages, and emoji. Off unless asked for, since it slows a start. */
  routeLimits?: boolean;
}

export interface LoggedRequest {
  method: string;
  /** Decoded, without `/api/v10` or a query. */
  path: string;
  /** 0 when a fault dropped the request or left it hanging. */
  status: number;
  code?: number;
  /** When it arrived. */
  at: number;
}

interface Call {
  method: string;
  path: string;
  query: string;
  bytes: Buffer;
  contentType: string | undefined;
  bearer: string | undefined;
}

interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

interface Admission {
  refusal?: Refusal;
  /** For the reply, whatever it turns out to be. */
  headers?: Record<string, string>;
}

/** The HTTP side: admission, faults and the log, around the routes. */
export class Api {
  readonly faults = new Faults();
  readonly requests: LoggedRequest[] = [];
  requestCount = 0;
  private readonly rateLimit = new GlobalRateLimit();
  private readonly routeLimits = new RouteRateLimits();
  private readonly routes: Route[];

  constructor(
    private readonly world: World,
    private readonly options: ApiOptions,
  ) {
    this.routes = [
      ...interactionRoutes(world),
      ...channelRoutes(world),
      ...guildRoutes(world),
      ...applicationRoutes(world, options.shards ?? 1),
    ];
  }

  serve(request: IncomingMessage, response: ServerResponse): void {
    this.exchange(request, response).catch((error: unknown) => {
      // A bug here or in a listener must not pass for one of Discord's own bad days.
      process.emitWarning(error instanceof Error ? error : String(error));
      write(response, injectedRefusal({ status: 500 }));
    });
  }

  private async exchange(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isLocal(request)) return write(response, injectedRefusal({ status: 403 }));
    const bytes = await readBytes(request, MAX_REQUEST_BYTES);
    if (!bytes) return write(response, refusal('tooLarge'));
    const at = Date.now();
    const [encodedPath = '', query = ''] = (request.url ?? '').split('?');
    const path = decodePath(encodedPath).replace(BASE_PATH, '');
    const call = {
      method: request.method ?? 'GET',
      path,
      query,
      bytes,
      contentType: request.headers['content-type'],
      bearer: /^Bearer (.+)/.exec(request.headers.authorization ?? '')?.[1],
    };
    const fault = this.faults.take(call.method, path);
    const isOAuth = path === '/oauth2/token' || (path === '/users/@me' && call.bearer);
    const admission =
      isOAuth || INTERACTION_PATH.test(path) ? undefined : this.admit(request, call, at);

    const reply = await this.replyTo(call, fault?.effect, admission?.refusal);
    this.log(call, reply, at);
    if (fault?.effect === 'drop' || fault?.effect === 'lose-reply') {
      if (fault.reset) request.socket.resetAndDestroy();
      else request.socket.destroy();
    } else if (reply) {
      write(response, reply, admission?.headers);
    }
  }

  private admit(request: IncomingMessage, { method, path }: Call, now: number): Admission {
    if (request.headers.authorization !== `Bot ${BOT_TOKEN}` || this.world.portal.isTokenReset) {
      return { refusal: refusal('unauthorized') };
    }
    const overall = this.rateLimit.take(now);
    if (overall || !this.options.routeLimits) return { refusal: overall };
    return this.routeLimits.take(method, path, now);
  }

  private async replyTo(
    call: Call,
    effect: Fault['effect'] | undefined,
    turnedAway: Refusal | undefined,
  ): Promise<Reply | undefined> {
    if (effect === 'drop' || effect === 'hang') return undefined;
    const details = typeof effect === 'object' ? effect : { delayMs: 0 };
    const delayMs = (this.options.latencyMs ?? 0) + ('delayMs' in details ? details.delayMs : 0);
    if (delayMs > 0) await sleep(delayMs, undefined, { ref: false });
    if ('status' in details) return injectedRefusal(details);
    try {
      return turnedAway ?? (await this.run(call));
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  private async run({ method, path, query, bytes, contentType, bearer }: Call): Promise<Reply> {
    for (const route of this.routes) {
      const match = route.method === method && route.pattern.exec(path);
      if (!match) continue;
      const request = {
        ...(await parseBody(bytes, contentType)),
        query: new URLSearchParams(query),
        bearer,
      };
      const body = route.handle(request, ...match.slice(1));
      return { status: body === undefined ? 204 : route.status, body };
    }
    throw refusal('unknownRoute');
  }

  private log({ method, path }: Call, reply: Reply | undefined, at: number): void {
    this.requestCount++;
    if (this.options.record === false) return;
    const code = reply instanceof Refusal ? reply.body.code : undefined;
    this.requests.push({
      method,
      path,
      status: reply?.status ?? 0,
      ...(code !== undefined && { code }),
      at,
    });
  }
}

function write(
  response: ServerResponse,
  { status, body, headers }: Reply,
  limits?: Admission['headers'],
): void {
  if (body === undefined) response.writeHead(status, limits).end();
  else
    response
      .writeHead(status, { 'Content-Type': 'application/json', ...limits, ...headers })
      .end(JSON.stringify(body));
}
