import type { RequestBody } from './request-body.ts';

export interface ApiRequest extends RequestBody {
  readonly query: URLSearchParams;
  /** The user's access token, where that was sent in place of the bot's. */
  readonly bearer?: string;
}

/** Takes the path's variable parts in order, and returns the reply's body: undefined for a 204. */
type Handler = (request: ApiRequest, ...parameters: string[]) => unknown;

export interface Route {
  readonly method: string;
  readonly pattern: RegExp;
  readonly handle: Handler;
  /** The status of a reply that has a body. */
  readonly status: number;
}

export function route(method: string, path: string, handle: Handler, status = 200): Route {
  return { method, pattern: new RegExp(`^${path.replace(/:\w+/g, '([^/]+)')}$`), handle, status };
}
