import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Registers a clean-up. They run last first, as vitest's `onTestFinished` runs them. */
export type Defer = (cleanUp: () => void | Promise<void>) => void;

export function tempFolder(defer: Defer) {
  const folder = mkdtempSync(join(tmpdir(), 'fours-'));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
