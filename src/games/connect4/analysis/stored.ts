// Finds what a person is in the middle of. They may ask from anywhere, so it looks in every bucket.

import type { Services } from '../../../discord/command.ts';
import { gamesPlayedBy } from '../../../play/live-games.ts';
import { indexes } from '../../../records/keys.ts';
import { ALL, EVERY_BUCKET } from '../../../store/store.ts';
import { Transaction } from '../../../store/transaction.ts';
import type { Challenge } from '../../two-player/state.ts';
import { connect4 } from '../index.ts';
import { puzzlerKind } from '../puzzle/stored.ts';
import type { Match } from '../state.ts';
import type { Unfinished } from './spoilers.ts';

type Parts = Pick<Services, 'store' | 'games'>;

export async function unfinishedOf(userId: string, parts: Parts): Promise<Unfinished> {
  const [games, puzzles] = await Promise.all([
    Promise.all(EVERY_BUCKET.map((bucket) => ratedGamesIn(bucket, userId, parts))),
    Promise.all(EVERY_BUCKET.map((bucket) => puzzlesIn(bucket, userId, parts))),
  ]);
  return { games: games.flat(), puzzles: puzzles.flat() };
}

/** The moves of each live rated game. */
export async function ratedGamesIn(
  bucket: number,
  userId: string,
  { store, games }: Parts,
): Promise<string[]> {
  const reads = new Transaction(store, bucket);
  const keys = (await reads.unlessCorrupt(() => gamesPlayedBy(reads, userId))) ?? [];
  return (await reads.getAll(games.kind, keys)).flatMap((document) => {
    if (document?.kind !== connect4.kind) return [];
    const state = document.state as Challenge | Match;
    return state.phase === 'match' && !state.level && !state.isFriendly ? state.moves : [];
  });
}

async function puzzlesIn(bucket: number, userId: string, { store }: Parts): Promise<string[]> {
  const listed = await store.ranked(bucket, indexes.ofPerson(userId), 0, ALL);
  const keys = listed.filter((key) => key.startsWith(`${puzzlerKind.prefix}:`));
  return (await new Transaction(store, bucket).getAll(puzzlerKind, keys))
    .flatMap((puzzler) => [puzzler?.daily, puzzler?.practice])
    .flatMap((attempt) => (attempt && !attempt.isSolved ? attempt.start : []));
}
