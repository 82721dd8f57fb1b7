import { createReadStream, existsSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setFlagsFromString } from 'node:v8';
import { exportLines } from '../app/backups/export.ts';
import {
  BadBackup,
  type Entry,
  hasData,
  readBackup,
  restore,
  StoreInUse,
} from '../app/backups/import.ts';
import { loadSettings } from '../app/load-settings.ts';
import { commandLine, Problem } from '../base/problem.ts';
import { readLines } from '../base/text-input.ts';
import { createLog } from '../config/log.ts';
import { dataFolder, openStore } from '../config/open-store.ts';
import { StoreError } from '../store/store.ts';
import { Progress } from './progress.ts';

const isSystemError = (error: unknown): error is Error =>
  error instanceof Error && 'syscall' in error;

const documents = (n: number): string => `${n} document${n === 1 ? '' : 's'}`;

// Collect garbage sooner: on a large machine V8 lets the heap grow to four times what is in use.
setFlagsFromString('--heap-growing-percent=50');

export async function exportData(): Promise<void> {
  const settings = await loadSettings();
  const folder = dataFolder(settings, 'bot');
  const mayHaveData = settings.REDIS_URL !== undefined || existsSync(folder);
  const store = mayHaveData && (await openStore(settings, 'bot', createLog(settings)));
  // Run in the wrong folder, this would write an empty backup that looks like a good one.
  if (!store || !(await hasData(store))) {
    throw new Problem(
      `There is no bot data in ${settings.REDIS_URL ? 'that Redis' : folder}. Run this where the bot runs, or check DATA_DIR and REDIS_URL.`,
    );
  }
  const progress = new Progress(process.stderr, { isLogged: true });
  let total = 0;
  const lines = exportLines(store, (written) => {
    total = written;
    if (!process.stdout.isTTY) progress.show(`Exported ${written} documents`);
  });
  try {
    await pipeline(lines, process.stdout);
  } catch (error) {
    if (error instanceof StoreError) {
      throw new Problem(`${error.message}\nThe export is incomplete. Run it again.`);
    }
    if (!isSystemError(error)) throw error;
    throw new Problem(`The export is incomplete: it could not be written (${error.message}).`);
  } finally {
    progress.clear();
    await store.close();
  }
  console.error(`Exported ${documents(total)}.`);
}

export async function importData(file: string, options: { replace?: boolean }): Promise<void> {
  const settings = await loadSettings();
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new Problem(
      `There is no file ${file}. Give the path of one made by "${commandLine('export')}".`,
    );
  }
  const progress = new Progress(process.stderr, { isLogged: true });
  let total = 0;
  try {
    // The whole file is checked first, so that a bad one is refused at once.
    for await (const _ of entriesOf(file)) progress.show(`Checked ${documents(++total)}`);
    progress.clear();
    const store = await openStore(settings, 'bot', createLog(settings));
    await restore(store, entriesOf(file), {
      mayReplace: options.replace,
      onWritten: (count) => progress.show(`Written ${count} of ${documents(total)}`),
    }).finally(() => store.close());
  } catch (error) {
    throw explainImport(error, file);
  } finally {
    progress.clear();
  }
  console.error(`Imported ${documents(total)}.`);
}

function entriesOf(file: string): AsyncIterable<Entry> {
  return readBackup(readLines(createReadStream(file)));
}

function explainImport(error: unknown, file: string): unknown {
  if (error instanceof BadBackup || isSystemError(error)) {
    return new Problem(`Cannot import ${file}: ${error.message}. Nothing was written.`);
  }
  if (error instanceof StoreInUse) {
    return new Problem(
      'This store already has data, so nothing was written. ' +
        `To delete that data and import in its place, stop the bot and run:\n${commandLine(`import ${file} --replace`)}`,
    );
  }
  if (!(error instanceof StoreError)) return error;
  const advice = error.message.includes('OOM')
    ? 'Redis needs room for the old data and the new together. Give it more, and import again.'
    : 'Run it again.';
  // The answer to the last step may be all that was lost.
  return new Problem(
    `${error.message}\nThe import was cut short. The store holds all of its old data or all of the new, never a part. ${advice}`,
  );
}
