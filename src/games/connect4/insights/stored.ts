// Both kinds are made from a player's history, and go when it does. So every commit that writes
// one reads that history too.

import { indexes } from '../../../records/keys.ts';
import type { DocumentKind, Listing } from '../../../store/document.ts';
import { isInOwnBucket } from '../../../store/store.ts';
import { type Practice, practiceSchema } from './practice/state.ts';
import { type Insights, insightsSchema } from './state.ts';

export function insightsKey(scope: string, userId: string): string {
  return `insights:${scope}:${userId}`;
}

export function practiceKey(scope: string, userId: string): string {
  return `practice:${scope}:${userId}`;
}

function listings(key: string): Listing<object>[] {
  const [, scope = '', userId = ''] = key.split(':');
  return [indexes.ofPerson(userId), indexes.records(scope)].map((ranking) => ({
    ranking,
    member: key,
  }));
}

/** The mistakes in one player's games. It is apart from the history, which live games write. */
export const insightsKind: DocumentKind<Insights> = {
  prefix: 'insights',
  format: 1,
  schema: insightsSchema,
  belongsAt: isInOwnBucket(/^insights:\d+:\d+$/),
  listings,
  wakeAt: ({ work }) => work?.wakeAt,
};

export const practiceKind: DocumentKind<Practice> = {
  prefix: 'practice',
  format: 1,
  schema: practiceSchema,
  belongsAt: isInOwnBucket(/^practice:\d+:\d+$/),
  listings,
};
