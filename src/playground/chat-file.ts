import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { LOCALES } from './discord/locales.ts';
import type { Snapshot } from './discord/stand-in.ts';

export interface SavedChat extends Snapshot {
  isAutoplayOn?: boolean;
}

const entry = z.object({ id: z.string() });

/** Checks only what restoring and drawing a chat rely on, since the playground wrote the rest. */
const snapshotShape = z.object({
  messages: z.array(
    entry.extend({
      channelId: z.string(),
      author: entry.extend({ name: z.string() }),
      content: z.string(),
      components: z.array(z.object({ type: z.number() })),
      attachments: z.array(entry),
      pinged: z.array(z.string()),
    }),
  ),
  commands: z.array(entry.extend({ name: z.string() })),
  emojis: z.array(entry),
  images: z.array(entry.extend({ contentType: z.string(), base64: z.string() })),
  interactions: z.array(entry),
  isAutoplayOn: z.boolean().optional(),
  skippedMs: z.number().optional(),
  threads: z.array(entry.extend({ name: z.string(), parentId: z.string() })).optional(),
  roles: z.array(entry.extend({ guildId: z.string(), holders: z.array(z.string()) })).optional(),
  locales: z.record(z.string(), z.enum(LOCALES)).optional(),
});

/** The saved chat, if there is one. A file that cannot be read is set aside, not overwritten. */
export function readChat(path: string): SavedChat | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const saved: unknown = JSON.parse(readFileSync(path, 'utf8'));
    snapshotShape.parse(saved);
    return saved as SavedChat;
  } catch {
    const aside = `${path}.unreadable`;
    renameSync(path, aside);
    process.emitWarning(`The playground's chat was unreadable. It is now in ${aside}.`);
    return undefined;
  }
}

const RETRY_MS = 1000;
/** By path, for each chat that could not be saved. */
const retries = new Map<string, NodeJS.Timeout>();

/** Replaces the file in one step. A failure warns once and is tried again, while play goes on. */
export function writeChat(path: string, snapshot: SavedChat): void {
  clearTimeout(retries.get(path));
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, JSON.stringify(snapshot));
    renameSync(`${path}.new`, path);
    retries.delete(path);
  } catch (error) {
    if (!retries.has(path)) {
      process.emitWarning(`The playground's chat was not saved; still trying: ${String(error)}`);
    }
    retries.set(path, setTimeout(() => writeChat(path, snapshot), RETRY_MS).unref());
  }
}
