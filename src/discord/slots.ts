// Thousands of servers may owe a post at one midnight. Each books a slot ahead of time, so their
// wakes come due a few at a time, and no number of processes can outrun Discord's limit.

import { z } from 'zod';
import { allowance } from '../base/allowance.ts';
import type { DocumentKind } from '../store/document.ts';
import { BUCKETS, type Due, type Store } from '../store/store.ts';
import { type Transaction, transact } from '../store/transaction.ts';

/** 20 posts a second, of the 50 requests that Discord allows. The rest are for boards and reminders. */
const SLOT_MS = 50;
/** No commit spans two buckets, so they take turns. */
const ROUND_MS = SLOT_MS * BUCKETS;
/** A post that is later than this has lost its slot. */
const LATE_MS = 2000;
const KEEP_MS = 10 * 60_000;

/** The first slot that a bucket has free, of those that follow one moment. */
export const slotsKind: DocumentKind<{ freeAt: number }> = {
  prefix: 'slots',
  format: 1,
  schema: z.object({ freeAt: z.number() }),
  wakeAt: ({ freeAt }) => freeAt + KEEP_MS,
  isLeftOutOfBackups: true,
};

/** When to make a post that is owed at `moment`. A lone server waits 3.2 seconds at most. */
export function bookSlot(transaction: Transaction, moment: number): Promise<number> {
  return book(transaction, `slots:${moment}`, moment);
}

/** A few late posts go at once, so that a small host's need not wait. */
const maySkipLine = allowance(3);

/** If not, it must `bookLateSlot`: after an outage, thousands are due at once. */
export function mayPostNow(store: Store, slot: number, now: number): boolean {
  return now - slot <= LATE_MS || maySkipLine(store, now);
}

/** For a post that has missed its slot. All of those form one line. */
export function bookLateSlot(transaction: Transaction, now: number): Promise<number> {
  return book(transaction, 'slots:late', Math.ceil(now / ROUND_MS) * ROUND_MS);
}

async function book(transaction: Transaction, key: string, moment: number): Promise<number> {
  const [slots] = await transaction.getAll(slotsKind, [key]);
  const at = Math.max(slots?.freeAt ?? 0, moment + transaction.bucket * SLOT_MS);
  transaction.put(slotsKind, key, { freeAt: at + ROUND_MS });
  return at;
}

export function expireSlots(
  { store, time }: { store: Store; time: { now(): number } },
  { bucket, key }: Due,
): Promise<void> {
  return transact(store, bucket, async (transaction) => {
    const [slots] = await transaction.getAll(slotsKind, [key]);
    transaction.put(slotsKind, key, slots && slots.freeAt > time.now() ? slots : undefined);
  });
}
