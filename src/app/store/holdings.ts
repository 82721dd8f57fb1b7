// What a store holds, in words from which a host can choose between two.

import { pino } from 'pino';
import { redisAddress } from '../../config/last-store.ts';
import { dataFolder, hasEmbeddedStore, openStore } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';
import { type Store, StoreError } from '../../store/store.ts';
import { hasData } from '../backups/import.ts';
import { isBackedUp } from '../documents.ts';

export interface Holdings {
  /** Undefined if the store could not be asked. */
  readonly documents: number | undefined;
  /** A sentence that says where the store is and what it holds. */
  readonly summary: string;
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Creates nothing. */
export async function embeddedHoldings(settings: Settings): Promise<Holdings> {
  const place = `The folder ${dataFolder(settings, 'bot')}`;
  if (!hasEmbeddedStore(settings, 'bot')) return nothingIn(place);
  return holdingsOf({ ...settings, REDIS_URL: undefined }, place);
}

export async function redisHoldings(settings: Settings, url: string): Promise<Holdings> {
  const place = `Redis at ${redisAddress(url)}`;
  try {
    return await holdingsOf({ ...settings, REDIS_URL: url }, place);
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    return { documents: undefined, summary: `${place} cannot be asked what it holds.` };
  }
}

function nothingIn(place: string): Holdings {
  return { documents: 0, summary: `${place} holds nothing.` };
}

async function holdingsOf(settings: Settings, place: string): Promise<Holdings> {
  const store = await openStore(settings, 'bot', pino({ level: 'silent' }));
  try {
    return (await hasData(store)) ? await count(store, place) : nothingIn(place);
  } finally {
    await store.close();
  }
}

async function count(store: Store, place: string): Promise<Holdings> {
  let [documents, games, records] = [0, 0, 0];
  for await (const { key } of store.documents()) {
    if (isBackedUp(key)) documents++;
    if (key.startsWith('game:')) games++;
    if (key.startsWith('record:')) records++;
  }
  const parts = `${counted(games, 'game')} and ${counted(records, 'player record')}`;
  return { documents, summary: `${place} holds ${counted(documents, 'document')}, with ${parts}.` };
}
