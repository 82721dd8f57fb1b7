// A store serves one application. A second would handle deadlines on messages that it cannot edit.

import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../base/problem.ts';
import type { Settings } from '../../config/settings.ts';
import { storeNoteKind } from '../../scheduler/store-notes.ts';
import { type Store, StoreError } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';

const KEY = 'shard:application';
const ASK_AGAIN_MS = 200;

interface NamedBot {
  readonly id: string;
  readonly name: string;
}

/** Throws a `Problem` if the store is another application's. Writes nothing. */
export function checkOwner(store: Store, bot: NamedBot, settings: Settings): Promise<void> {
  return transact(store, 0, async (transaction) => {
    refuseOther(await transaction.get(storeNoteKind, KEY), bot, settings);
  });
}

/** Marks the store as this application's, once it answers. Resolves with the refusal, if any. */
export async function claimStore(
  store: Store,
  bot: NamedBot,
  settings: Settings,
  signal?: AbortSignal,
): Promise<Problem | undefined> {
  while (!signal?.aborted) {
    try {
      await transact(store, 0, async (transaction) => {
        const owner = await transaction.get(storeNoteKind, KEY);
        refuseOther(owner, bot, settings);
        if (owner?.id !== bot.id)
          transaction.put(storeNoteKind, KEY, { id: bot.id, name: bot.name });
        // A full store refuses the write. The bot must still start, since only it frees space.
      }).catch(() => checkOwner(store, bot, settings));
      break;
    } catch (error) {
      if (error instanceof Problem) return error;
      if (!(error instanceof StoreError)) break;
      await sleep(ASK_AGAIN_MS);
    }
  }
  return undefined;
}

function refuseOther(
  owner: Partial<NamedBot> | undefined,
  bot: NamedBot,
  settings: Settings,
): void {
  if (!owner || owner.id === bot.id || owner.id === settings.PREVIOUS_APPLICATION_ID) return;
  const own = settings.REDIS_URL
    ? 'Redis, or another database number at the end of REDIS_URL, such as /1'
    : 'DATA_DIR';
  throw new Problem(
    `This store belongs to another bot, ${owner.name} (${owner.id}), and two would spoil each other's games. ` +
      `Give ${bot.name} its own ${own}. To hand the data over instead, stop ${owner.name} ` +
      `and set PREVIOUS_APPLICATION_ID=${owner.id}.`,
  );
}
