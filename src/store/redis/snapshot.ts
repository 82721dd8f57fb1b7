// While the note `exporting` is set, each commit first saves what it overwrites in the hash `before`.
// So a slow read can still see each bucket as it was when the note was set.

import { randomUUID } from 'node:crypto';
import { messageOf } from '../../base/message-of.ts';
import { EVERY_BUCKET, type StoredDocument, StoreError } from '../store.ts';
import { DocumentReader } from './documents.ts';
import type { Keys } from './keys.ts';
import { answerOf, type Link, Script } from './link.ts';

/** Both notes expire, so an export that is killed leaves nothing behind. */
export const LEASE_MS = 120_000;
const RENEW_MS = 20_000;

/** KEYS: `exporting` and `before`. ARGV: the export's id and its lease. A full Redis admits a DEL. */
const BEGIN = new Script(`
redis.call('DEL', KEYS[2])
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
redis.call('HSET', KEYS[2], 'id', ARGV[1])
return redis.call('PEXPIRE', KEYS[2], ARGV[2])`);

/** The same arguments. Returns 0 if either note was lost. A lease of 0 removes them. */
const RENEW = new Script(`
if redis.call('GET', KEYS[1]) ~= ARGV[1] or redis.call('HGET', KEYS[2], 'id') ~= ARGV[1] then
  return 0
end
redis.call('PEXPIRE', KEYS[1], ARGV[2])
return redis.call('PEXPIRE', KEYS[2], ARGV[2])`);

/** Redis takes no write from anyone, for want of disk or of replicas. That is a time to back up. */
const TAKES_NO_WRITES = /MISCONF|NOREPLICAS/;

export async function* snapshot(link: Link, keys: Keys): AsyncIterable<StoredDocument> {
  const id = randomUUID();
  const run = async (script: Script, bucket: number, leaseMs: number): Promise<boolean> => {
    const notes = [keys.note(bucket, 'exporting'), keys.note(bucket, 'before')];
    return (await link.write(bucket, script, notes, [id, `${leaseMs}`])) === 1;
  };
  const begin = (bucket: number): Promise<boolean> =>
    run(BEGIN, bucket, LEASE_MS).catch((error: unknown) => {
      if (!TAKES_NO_WRITES.test(messageOf(error))) throw error;
      return false;
    });
  const renewAll = (leaseMs: number): Promise<unknown> =>
    Promise.allSettled(EVERY_BUCKET.map((bucket) => run(RENEW, bucket, leaseMs)));

  const endPatience = link.bePatient();
  const renewing = setInterval(() => void renewAll(LEASE_MS), RENEW_MS).unref();
  try {
    const isNoted = await Promise.all(EVERY_BUCKET.map(begin));
    yield* documentsAsBefore(link, keys);
    // A bucket that took no note must still take no write.
    const checks = EVERY_BUCKET.map(async (bucket) =>
      isNoted[bucket] ? run(RENEW, bucket, LEASE_MS) : !(await begin(bucket)),
    );
    const isWhole = (await Promise.all(checks)).every(Boolean);
    const generation = await answerOf(link.redis.get(keys.note(0, 'generation')));
    if (!isWhole || Number(generation) !== keys.generation) {
      throw new StoreError('Another export or an import began, or Redis lost track of this one.');
    }
  } finally {
    clearInterval(renewing);
    await renewAll(0);
    endPatience();
  }
}

async function* documentsAsBefore(link: Link, keys: Keys): AsyncIterable<StoredDocument> {
  const { redis } = link;
  const reader = new DocumentReader(link, keys, async (bucket, redisKeys) => {
    // In this order: a document that has no earlier text afterwards had not changed when it was read.
    const [texts, earlier] = await Promise.all([
      redis.mget(redisKeys),
      redis.hmget(keys.note(bucket, 'before'), ...redisKeys),
    ]);
    // An earlier text follows a "=", and is empty for a document that did not exist.
    return earlier.map((old, at) =>
      old === null ? (texts[at] ?? null) : old ? old.slice(1) : null,
    );
  });
  const seen = new Set<string>();
  const isNew = (redisKey: string): boolean => !seen.has(redisKey) && Boolean(seen.add(redisKey));
  yield* reader.all(isNew);

  // The scan may have missed those that were deleted meanwhile.
  const changed = EVERY_BUCKET.map((bucket) => redis.hkeys(keys.note(bucket, 'before')));
  const fields = (await answerOf(Promise.all(changed))).flat();
  yield* reader.some(fields.filter((field) => keys.parse(field) && isNew(field)));
}
