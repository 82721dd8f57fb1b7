import type { Change } from '../store.ts';
import type { Keys } from './keys.ts';
import { type Link, Script } from './link.ts';
import type { Publication } from './pub-sub.ts';
import { LEASE_MS } from './snapshot.ts';

/** Lua cannot pass many thousands of arguments at once. */
const ITEMS_A_COMMAND = 1000;

/*
 * KEYS: the notes `before`, `generation` and `exporting`, the expected documents, the written ones,
 * and all others. The notes are read with the expectations, so they cost no command.
 * ARGV: the generation (empty for a draft), how many documents are expected and written, the key
 * that admits a clean-up, a channel and a hint. Then each expected text after a "=", or nothing for
 * an absent one. Then each command, after its length.
 *
 * A full Redis judges a script by its first write, and lets a DEL in.
 * The hint is published here, so that no crash can part it from its commit.
 */
const COMMIT = new Script(`
local generation, admission, channel, hint = ARGV[1], ARGV[4], ARGV[5], ARGV[6]
local lastExpected = 3 + ARGV[2]
local found = {}
for from = 2, lastExpected, ${ITEMS_A_COMMAND} do
  local to = math.min(from + ${ITEMS_A_COMMAND - 1}, lastExpected)
  local texts = redis.call('MGET', unpack(KEYS, from, to))
  for i = 1, #texts do found[from + i - 1] = texts[i] end
end
if generation ~= '' and generation ~= (found[2] or '0') then return 'moved' end
for i = 4, lastExpected do
  if (found[i] and '=' .. found[i] or '') ~= ARGV[i + 3] then return 'conflict' end
end

local function run(...)
  if admission ~= '' then
    local reply = redis.pcall(...)
    if type(reply) ~= 'table' or not reply.err then return end
    redis.call('DEL', admission)
  end
  redis.call(...)
end
if generation ~= '' and found[3] then
  for i = lastExpected + 1, lastExpected + ARGV[3] do
    local text = redis.call('GET', KEYS[i])
    run('HSETNX', KEYS[1], KEYS[i], text and '=' .. text or '')
    run('PEXPIRE', KEYS[1], ${LEASE_MS})
  end
end
local at = lastExpected + 4
while ARGV[at] do
  run(unpack(ARGV, at + 1, at + ARGV[at]))
  at = at + ARGV[at] + 1
end
if channel ~= '' then redis.pcall('PUBLISH', channel, hint) end
return 'done'`);

/** After `moved`, nothing was written, because the bucket names another generation. */
type Committed = 'done' | 'conflict' | 'moved';

type Command = readonly string[];

/** By sorted set, and then by member. */
type Scores = Map<string, Map<string, number | undefined>>;

/** A commit to a draft gives `counter`, a key that then counts it. */
export function commitChange(
  link: Link,
  keys: Keys,
  bucket: number,
  change: Change,
  { counter, publication = ['', ''] }: { counter?: string; publication?: Publication },
): Promise<Committed> {
  const named = (key: string): string => keys.document(bucket, key);
  const notes = (['before', 'generation', 'exporting'] as const).map((name) =>
    keys.note(bucket, name),
  );
  const [expected, written] = [[...change.expect.keys()], [...change.documents.keys()]];
  const [scores, nothing] = [scoresOf(keys, bucket, change), named('#nothing')];
  const isCleanUp = change.isCleanUp || [...change.documents.values()].includes(undefined);
  const commands = inSafeOrder(documentWrites(change, named), scores, isCleanUp, nothing);
  const others = [...scores.keys(), nothing];
  if (counter) {
    commands.push(['INCR', counter]);
    others.push(counter);
  }
  return link.write(
    bucket,
    COMMIT,
    [...notes, ...expected.map(named), ...written.map(named), ...others],
    [
      counter ? '' : `${keys.generation}`,
      `${expected.length}`,
      `${written.length}`,
      isCleanUp ? nothing : '',
      ...publication,
      ...[...change.expect.values()].map((text) => (text === undefined ? '' : `=${text}`)),
      ...commands.flatMap((command) => [`${command.length}`, ...command]),
    ],
  ) as Promise<Committed>;
}

/** Only a member's last score counts. */
function scoresOf(keys: Keys, bucket: number, { wakes, ranks }: Change): Scores {
  const scores: Scores = new Map(wakes.size > 0 ? [[keys.due(bucket), new Map(wakes)]] : []);
  for (const { ranking, member, score } of ranks) {
    const set = keys.ranking(bucket, ranking);
    scores.set(set, (scores.get(set) ?? new Map<string, number | undefined>()).set(member, score));
  }
  return scores;
}

function documentWrites({ documents }: Change, named: (key: string) => string): Command[] {
  const [texts, removals]: [string[], string[]] = [[], []];
  for (const [key, text] of documents) {
    if (text === undefined) removals.push(named(key));
    else texts.push(named(key), text);
  }
  return [...batches([texts.length > 2 ? 'MSET' : 'SET'], texts), ...batches(['DEL'], removals)];
}

function scoreWrites(set: string, members: Map<string, number | undefined>): Command[] {
  const [additions, removals]: [string[], string[]] = [[], []];
  for (const [member, score] of members) {
    if (score === undefined) removals.push(member);
    else additions.push(`${score}`, member);
  }
  return [...batches(['ZADD', set], additions), ...batches(['ZREM', set], removals)];
}

/** Lua does not roll back, so each sorted set's type is checked before any write. */
function inSafeOrder(
  documents: Command[],
  scores: Scores,
  isCleanUp: boolean,
  nothing: string,
): Command[] {
  const writes = [...scores].flatMap(([set, members]) => scoreWrites(set, members));
  // The first write is its own check. But a ZREM would have a full Redis let all the rest in.
  const opening = isCleanUp || writes[0]?.[0] === 'ZADD' ? writes.splice(0, 1) : [];
  const unchecked = [...scores.keys()].slice(opening.length);
  // An intersection with a key that does not exist checks many types at once, and does no more.
  const checks = batches([], unchecked).map((sets) =>
    sets.length === 1
      ? ['ZCARD', ...sets]
      : ['ZINTERSTORE', nothing, `${sets.length + 1}`, nothing, ...sets],
  );
  return [...checks, ...opening, ...documents, ...writes];
}

/** As few commands as can carry the items, since hosts charge by the command. */
function batches(start: Command, items: readonly string[]): Command[] {
  const commands: Command[] = [];
  for (let at = 0; at < items.length; at += ITEMS_A_COMMAND)
    commands.push([...start, ...items.slice(at, at + ITEMS_A_COMMAND)]);
  return commands;
}
