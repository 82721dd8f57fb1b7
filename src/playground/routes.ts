import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { packagePath } from '../base/package-path.ts';
import { actionRequest, perform } from './actions.ts';
import { isLocal } from './discord/is-local.ts';
import { readBytes } from './discord/rest/request-body.ts';
import type { ActionResult } from './protocol.ts';
import type { Stage } from './stage.ts';
import { streamViews } from './view-stream.ts';

const MAX_BODY_BYTES = 64 * 1024;
const IMAGES = '/chat/images/';

const PAGE_FILES = new Map([
  ['/', { name: 'index.html', type: 'text/html; charset=utf-8' }],
  ['/main.js', { name: 'main.js', type: 'text/javascript; charset=utf-8' }],
  ['/main.css', { name: 'main.css', type: 'text/css; charset=utf-8' }],
  ['/icon.svg', { name: 'icon.svg', type: 'image/svg+xml' }],
]);

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Answers every request that is not for Discord's API. Never rejects. */
export async function servePage(
  stage: Stage,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader('content-security-policy', CONTENT_SECURITY_POLICY);
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('cache-control', 'no-store');
  try {
    if (isLocal(request)) await route(stage, request, response);
    else sendJson(response, 403, { error: `The playground answers only at ${stage.standIn.url}` });
  } catch (error) {
    if (response.headersSent) response.destroy();
    else sendJson(response, 500, { error: String(error) });
  }
}

async function route(
  stage: Stage,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? '/', stage.standIn.url);
  const isGet = request.method === 'GET';
  const file = PAGE_FILES.get(pathname);
  const image = pathname.startsWith(IMAGES) && stage.standIn.image(pathname.slice(IMAGES.length));

  if (isGet && file) {
    const body = await readFile(packagePath('dist', 'page', file.name));
    response.writeHead(200, { 'content-type': file.type }).end(body);
  } else if (isGet && image) {
    const headers = {
      'content-type': image.contentType,
      'cache-control': 'private, max-age=86400',
    };
    response.writeHead(200, headers).end(image.data);
  } else if (isGet && pathname === '/chat/events') {
    streamViews(stage, searchParams.get('viewer'), response);
  } else if (request.method === 'POST' && pathname === '/chat/actions') {
    const body = actionRequest.safeParse(await readJson(request));
    if (body.success) sendJson(response, 200, await perform(stage, body.data));
    else sendJson(response, 400, { error: 'The playground cannot read that request.' });
  } else {
    sendJson(response, 404, {
      error: `Nothing is here. The playground is at ${stage.standIn.url}`,
    });
  }
}

/** The body, or undefined when it is too long or not JSON. */
async function readJson(request: IncomingMessage): Promise<unknown> {
  const bytes = await readBytes(request, MAX_BODY_BYTES);
  try {
    return bytes && JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

function sendJson(response: ServerResponse, status: number, result: ActionResult): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(result));
}
