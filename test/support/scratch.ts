import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Registers a clean-up. They run last first, as vitest's `onTestFinished` runs them. */
export type Defer = (cleanUp: () => void | Promise<void>) => void;

export function tempFolder(defer: Defer) {
  const folder = mkdtempSync(join(tmpdir(), 'fours-'));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
