import { z } from 'zod';
import { indexes } from '../../records/keys.ts';
import type { DocumentKind, Listing } from '../../store/document.ts';
import type { KindWithHooks } from '../../store/kind-with-hooks.ts';
import { isInOwnBucket } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';

/** Each is a setting with `Role` after it. */
export const PURPOSES = ['challenge', 'event', 'host', 'champion'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** For a key whose second word is its server. */
export function listedUnder<T>(key: string, userIds: readonly string[]): Listing<T>[] {
  return [indexes.settings(key.split(':')[1] ?? ''), ...userIds.map(indexes.ofPerson)].map(
    (ranking) => ({ ranking, member: key }),
  );
}

/** The manager who named a role, and in whose name Fours hands it out. Without one, it does not. */
export const sponsorKind: DocumentKind<{ userId: string }> = {
  prefix: 'sponsor',
  format: 1,
  schema: z.object({ userId: z.string() }),
  belongsAt: isInOwnBucket(/^sponsor:\d+:\d+$/),
  listings: (key, value) => listedUnder(key, value ? [value.userId] : []),
};

export function sponsorKey(guildId: string, roleId: string): string {
  return `sponsor:${guildId}:${roleId}`;
}

export async function sponsorOf(
  transaction: Transaction,
  guildId: string,
  roleId: string,
): Promise<string | undefined> {
  const [sponsor] = await transaction.getAll(sponsorKind, [sponsorKey(guildId, roleId)]);
  return sponsor?.userId;
}

const changeSchema = z.object({
  isHeld: z.boolean(),
  /** It outlasts a fault, which a manager may yet mend. */
  waitsForFix: z.boolean().optional(),
  tries: z.int(),
  sendAt: z.number(),
  /** Some process is sending it, and may be until `sendAt`. */
  isBusy: z.boolean().optional(),
});

/** A role that a member is yet to be given, or to lose. */
export const roleChangeKind: KindWithHooks<z.infer<typeof changeSchema>> = {
  prefix: 'role',
  format: 1,
  schema: changeSchema,
  belongsAt: isInOwnBucket(/^role:\d+:\d+:\d+$/),
  listings: (key) => listedUnder(key, [addressOf(key).userId]),
  wakeAt: ({ sendAt }) => sendAt,
  // A loss still goes through, or they would keep the role for ever. It then deletes itself.
  async forget(transaction, key) {
    const [change] = await transaction.getAll(roleChangeKind, [key]);
    const loss = change?.isHeld === false ? { ...change, waitsForFix: undefined } : undefined;
    transaction.put(roleChangeKind, key, loss);
  },
};

export interface Address {
  readonly guildId: string;
  readonly roleId: string;
  readonly userId: string;
}

export function addressOf(key: string): Address {
  const [, guildId = '', roleId = '', userId = ''] = key.split(':');
  return { guildId, roleId, userId };
}

/** Takes the place of any change that is still owed there. Returns its key. */
export async function queueRoleChange(
  transaction: Transaction,
  { guildId, roleId, userId }: Address,
  change: { readonly isHeld: boolean; readonly waitsForFix?: boolean },
  now: number,
): Promise<string> {
  const key = `role:${guildId}:${roleId}:${userId}`;
  const [earlier] = await transaction.getAll(roleChangeKind, [key]);
  // It goes after a request that is on its way, which could otherwise land last.
  const turn = earlier?.isBusy ? earlier : { sendAt: now };
  transaction.put(roleChangeKind, key, { ...turn, waitsForFix: undefined, ...change, tries: 0 });
  return key;
}
