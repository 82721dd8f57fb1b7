import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Defer } from './scratch.ts';

/** Passes data on in order, `delayMs` later and no faster than the line's rate. */
function carrier(to: Socket, delayMs: number, line: { bitsPerSecond: number }) {
  let freeAt = 0;
  let last = Promise.resolve();
  return (data: Buffer | undefined) => {
    const pass = () => {
      if (data) to.write(data);
      else to.end();
    };
    if (delayMs === 0 && line.bitsPerSecond === Infinity) return pass();
    freeAt =
      Math.max(freeAt, performance.now()) + ((data?.length ?? 0) * 8000) / line.bitsPerSecond;
    const arrival = sleep(freeAt + delayMs - performance.now());
    last = last.then(() => arrival).then(pass);
  };
}

/**
 * Sits in front of a local Redis, `delayMs` away. It can be slow, cut the line just as a reply comes
 * back, and tell a test of each request.
 */
export async function startRelay(defer: Defer, port: number, delayMs = 0) {
  const sockets = new Set<Socket>();
  const relay = {
    url: '',
    loseReplyTo: undefined as string | undefined,
    lost: 0,
    bitsPerSecond: Infinity,
    onRequest: (_data: Buffer) => {},
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect(port, '127.0.0.1').setNoDelay();
    const [send, answer] = [carrier(upstream, delayMs, relay), carrier(client, 0, relay)];
    let isDoomed = false;
    client.on('data', (data) => {
      relay.onRequest(data);
      if (relay.loseReplyTo && data.includes(relay.loseReplyTo)) {
        relay.loseReplyTo = undefined;
        relay.lost++;
        isDoomed = true;
      }
      send(data);
    });
    upstream.on('data', (data) => (isDoomed ? client.destroy() : answer(data)));
    for (const [socket, passOn] of [
      [client, send],
      [upstream, answer],
    ] as const) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => passOn(undefined));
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
