import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { exportLines } from '../../src/app/backups/export.ts';
import { readBackup, restore } from '../../src/app/backups/import.ts';
import { openStore } from '../../src/config/open-store.ts';
import { parseSettings } from '../../src/config/settings.ts';
import type { Store } from '../../src/store/store.ts';
import { silent } from './bots.ts';
import { type Env, fours } from './fours.ts';
import { type Defer, tempFolder } from './scratch.ts';

/** Every document's key and text. */
export async function storedText(store: Store) {
  let all = '';
  for await (const { key, text } of store.documents()) all += `${key} ${text}\n`;
  return all;
}

/** Runs the built command on it. */
export async function importText(defer: Defer, env: Env, backup: string) {
  const file = join(tempFolder(defer), 'backup.jsonl');
  writeFileSync(file, backup);
  const command = fours(defer, ['import', file], env);
  if ((await command.exited) !== 0) throw new Error(command.output);
}

export async function withStore<T>(env: Env, use: (store: Store) => Promise<T>) {
  const store = await openStore(parseSettings(env), 'bot', silent);
  return use(store).finally(() => store.close());
}

/** What `export` would print, without the cost of a process. */
export async function backupOf(store: Store) {
  let backup = '';
  for await (const line of exportLines(store, () => {})) backup += line;
  return backup;
}

/** What `import` would do to the store, without the cost of a process. */
export function restoreBackup(env: Env, backup: string) {
  return withStore(env, (store) => restore(store, readBackup(Readable.from(backup.split('\n')))));
}

/** The settings of a new embedded store that holds this backup. */
export async function restoredElsewhere(defer: Defer, env: Env, backup: string) {
  const moved = { ...env, REDIS_URL: undefined, DATA_DIR: tempFolder(defer) };
  await restoreBackup(moved, backup);
  return moved;
}

/** The settings of a new embedded store, filled by an export and an import. */
export async function movedByBackup(defer: Defer, env: Env) {
  return restoredElsewhere(defer, env, await withStore(env, backupOf));
}
