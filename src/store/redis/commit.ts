import type { Change } from '../store.ts';
import type { Keys } from './keys.ts';
import { type Link, Script } from './link.ts';
import { LEASE_MS } from './snapshot.ts';

/*
 * KEYS: the notes `before`, `generation` and `exporting`, then one for each operation.
 * ARGV: the generation, which is empty for a draft, and the number of expectations. Then three for
 * each operation, expectations first: its name and two arguments.
 * The notes are read with the expectations, so they cost no command.
 */
const COMMIT = new Script(`
local generation, lastExpected = ARGV[1], 3 + tonumber(ARGV[2])
local found = {}
for from = 2, lastExpected, 1000 do
  local texts = redis.call('MGET', unpack(KEYS, from, math.min(from + 999, lastExpected)))
  for i = 1, #texts do found[from + i - 1] = texts[i] end
end
if generation ~= '' and generation ~= (found[2] or '0') then return 'moved' end
local isExporting = generation ~= '' and found[3]
for i = 4, #KEYS do
  local key, operation, first, second = KEYS[i], ARGV[3 * i - 9], ARGV[3 * i - 8], ARGV[3 * i - 7]
  if isExporting and (operation == 'SET' or operation == 'DEL') then
    local text = redis.call('GET', key)
    redis.call('HSETNX', KEYS[1], key, text and '=' .. text or '')
    redis.call('PEXPIRE', KEYS[1], ${LEASE_MS})
  end
  if operation == 'equal' then
    if found[i] ~= first then return 'conflict' end
  elseif operation == 'absent' then
    if found[i] then return 'conflict' end
  elseif operation == 'admit' then redis.call('DEL', key)
  elseif operation == 'SET' or operation == 'ZREM' then redis.call(operation, key, first)
  elseif operation == 'ZADD' then redis.call(operation, key, second, first)
  else redis.call(operation, key)
  end
end
return 'done'`);

/** After `moved`, nothing was written, because the bucket names another generation. */
type Committed = 'done' | 'conflict' | 'moved';

type Operation = readonly [key: string, name: string, first?: string, second?: string];

/** A commit to a draft gives `counter`, a key that then counts it. */
export function commitChange(
  link: Link,
  keys: Keys,
  bucket: number,
  change: Change,
  counter?: string,
): Promise<Committed> {
  const operations = operationsOf(keys, bucket, change);
  if (counter) operations.push([counter, 'INCR']);
  const notes = (['before', 'generation', 'exporting'] as const).map((name) =>
    keys.note(bucket, name),
  );
  const args = operations.flatMap(([, name, first = '', second = '']) => [name, first, second]);
  return link.write(
    bucket,
    COMMIT,
    [...notes, ...operations.map(([key]) => key)],
    [counter ? '' : `${keys.generation}`, `${change.expect.size}`, ...args],
  ) as Promise<Committed>;
}

function operationsOf(keys: Keys, bucket: number, change: Change): Operation[] {
  const expectations = [...change.expect].map(
    ([key, text]): Operation => [
      keys.document(bucket, key),
      text === undefined ? 'absent' : 'equal',
      text,
    ],
  );
  const documents = [...change.documents].map(
    ([key, text]): Operation => [
      keys.document(bucket, key),
      text === undefined ? 'DEL' : 'SET',
      text,
    ],
  );
  const scores = [
    ...[...change.wakes].map(([key, at]) => scoring(keys.due(bucket), key, at)),
    ...change.ranks.map((at) => scoring(keys.ranking(bucket, at.ranking), at.member, at.score)),
  ];
  // A full Redis judges a script by its first write. A clean-up starts with a DEL, to be let in.
  const isCleanUp = change.isCleanUp || documents.some(([, name]) => name === 'DEL');
  const admission: Operation[] = isCleanUp ? [[keys.document(bucket, '#nothing'), 'admit']] : [];
  // Lua does not roll back, so each sorted set's type is checked before any write. The first write
  // is its own check, but it must not be a ZREM, which a full Redis would let in.
  const opening = scores[0]?.[1] === 'ZADD' ? scores.splice(0, 1) : [];
  const sets = new Set(scores.map(([key]) => key).filter((key) => key !== opening[0]?.[0]));
  const checks = [...sets].map((key): Operation => [key, 'ZCARD']);
  return [...expectations, ...checks, ...admission, ...opening, ...documents, ...scores];
}

function scoring(set: string, member: string, score: number | undefined): Operation {
  return score === undefined ? [set, 'ZREM', member] : [set, 'ZADD', member, `${score}`];
}
