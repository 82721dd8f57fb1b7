// A reason is too long for a button's id, so a ruling is stored while its question is open.

import { z } from 'zod';
import { indexes } from '../../records/keys.ts';
import type { DocumentKind } from '../../store/document.ts';
import type { Due, Store } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { DECISIONS } from '../tournaments/state.ts';

export const DRAFT_LIFE_MS = 10 * 60_000;

const schema = z.object({
  tournamentId: z.string(),
  number: z.int(),
  userId: z.string(),
  decision: z.enum(DECISIONS),
  reason: z.string(),
  expiresAt: z.number(),
});

export const draftKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'ruling',
  format: 1,
  schema,
  isLeftOutOfBackups: true,
  listings: (key) =>
    key
      .split(':')
      .slice(1, 3)
      .map((userId) => ({ ranking: indexes.ofPerson(userId), member: key })),
  wakeAt: ({ expiresAt }) => expiresAt,
};

export function draftKey(organiserId: string, playerId: string, commandId: string): string {
  return `ruling:${organiserId}:${playerId}:${commandId}`;
}

export function dropDraft(
  { store }: { readonly store: Store },
  { bucket, key }: Pick<Due, 'bucket' | 'key'>,
): Promise<void> {
  return transact(store, bucket, async (transaction) => transaction.delete(draftKind, key));
}
