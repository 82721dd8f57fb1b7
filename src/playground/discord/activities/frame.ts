import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { json } from 'node:stream/consumers';
import { isLocal } from '../is-local.ts';
import type { Channel, Person } from '../model.ts';
import type { StandIn } from '../stand-in.ts';
import { ActivityClient } from './client.ts';

const CLIENT_PATH = '/.discord';
/** Discord's proxy refuses other hosts and inline scripts, and has refused workers. */
const PROXY_POLICY = "default-src 'self'; img-src 'self' data:; worker-src 'none'";

export interface Frame {
  /** The client's window, with the Activity framed in it. */
  readonly url: string;
  readonly client: ActivityClient;
  close(): void;
}

/**
 * Shows the Activity that a person has launched, through a proxy to the portal's URL mapping. The
 * client's window has the proxy's origin, since the SDK hears only that one and Discord's.
 */
export async function openFrame(discord: StandIn, user: Person, channel: Channel): Promise<Frame> {
  const instanceId = discord.activities.instanceOf(user, channel);
  if (!instanceId) throw new Error(`${user.name} has launched no Activity in ${channel.name}.`);
  const target = new URL(discord.portal.urlMapping ?? '');
  const client = new ActivityClient(discord.activities, user);
  const query = new URLSearchParams({
    instance_id: instanceId,
    channel_id: channel.id,
    ...(channel.guildId && { guild_id: channel.guildId }),
    custom_id: 'undefined',
    frame_id: discord.newId(),
    platform: 'desktop',
  });
  const server = createServer((asked, response) => {
    if (!isLocal(asked)) response.writeHead(403).end();
    else if (asked.url !== CLIENT_PATH) forward(target, asked, response);
    else if (asked.method === 'GET')
      response.writeHead(200, { 'content-type': 'text/html' }).end(clientWindow(query));
    else {
      json(asked)
        .then((message) => response.end(JSON.stringify(client.answer(message) ?? null)))
        .catch(() => response.writeHead(400).end());
    }
  }).on('upgrade', (asked, stream) => tunnel(target, asked, stream));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${CLIENT_PATH}`,
    client,
    close: () => server.close().closeAllConnections(),
  };
}

function clientWindow(query: URLSearchParams): string {
  return `<!doctype html><title>Discord</title><link rel="icon" href="data:,">
<script>
onmessage = async ({ data, source }) => {
  const asked = await fetch(location.href, { method: 'POST', body: JSON.stringify(data) });
  const answer = await asked.json();
  if (answer) source.postMessage(answer, location.origin);
};
</script>
<iframe src="/?${query.toString()}" sandbox="allow-scripts allow-same-origin"
  style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`;
}

function pathAt(target: URL, { url }: IncomingMessage): string {
  return `${target.pathname.replace(/\/$/, '')}${url}`;
}

function forward(target: URL, asked: IncomingMessage, response: ServerResponse): void {
  const { method, headers } = asked;
  const onward = request(target, { method, headers, path: pathAt(target, asked) }, (answer) => {
    const policies = [answer.headers['content-security-policy'] ?? [], PROXY_POLICY].flat().join();
    const withPolicy = { ...answer.headers, 'content-security-policy': policies };
    pipeline(answer, response.writeHead(answer.statusCode ?? 502, withPolicy), () => {});
  });
  asked.pipe(onward).on('error', () => response.destroy());
}

function tunnel(target: URL, asked: IncomingMessage, stream: Duplex): void {
  const onward = connect(Number(target.port), target.hostname);
  const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${String(value)}`);
  onward.write([`GET ${pathAt(target, asked)} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
  pipeline(stream, onward, stream, () => {});
}
