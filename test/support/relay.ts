import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Defer } from './scratch.ts';

/** Sits in front of a local Redis, and can cut the line just as a commit's reply comes back. */
export async function startRelay(defer: Defer, port: number) {
  const sockets = new Set<Socket>();
  const relay = { url: '', loseReplyTo: undefined as string | undefined, lost: 0 };
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    let isDoomed = false;
    client.on('data', (data) => {
      if (relay.loseReplyTo && data.includes(relay.loseReplyTo)) {
        relay.loseReplyTo = undefined;
        relay.lost++;
        isDoomed = true;
      }
      upstream.write(data);
    });
    upstream.on('data', (data) => (isDoomed ? client.destroy() : client.write(data)));
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => other.end());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  relay.url = `redis://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return relay;
}
