import { z } from 'zod';
import type { Listener } from '../../../play/listeners.ts';
import { scopeOf } from '../../../play/place.ts';
import type { StoredGame } from '../../../play/stored-game.ts';
import { indexes } from '../../../records/keys.ts';
import type { StatsSection } from '../../../records/stats-section.ts';
import type { KindWithHooks } from '../../../store/kind-with-hooks.ts';
import { isInOwnBucket } from '../../../store/store.ts';
import { FORGOTTEN, userIds } from '../../../ui/person.ts';
import { opposite } from '../../two-player/colour.ts';
import { type Challenge, resultOf } from '../../two-player/state.ts';
import { insightsKey, insightsKind, practiceKey, practiceKind } from '../insights/stored.ts';
import { insightsOffer } from '../insights/view.ts';
import { notate } from '../review/notation.ts';
import { connect4BoardGame, type Match } from '../state.ts';
import { type PastGame, pastGameSchema } from './past-game.ts';
import { ratingChart } from './view.ts';

const KEPT_GAMES = 100;

const historySchema = z.object({ name: z.string(), games: z.array(pastGameSchema) });

type History = z.infer<typeof historySchema>;

export function historyKey(scope: string, userId: string): string {
  return `history:${scope}:${userId}`;
}

/** One player's finished games in one server, newest first. */
export const historyKind: KindWithHooks<History> = {
  prefix: 'history',
  format: 2,
  schema: historySchema,
  belongsAt: isInOwnBucket(/^history:\d+:\d+$/),
  listings(key, history) {
    const [, scope = '', owner = ''] = key.split(':');
    const people = new Set([
      owner,
      ...userIds(history?.games.map(({ opponent }) => opponent) ?? []),
    ]);
    return [indexes.records(scope), ...[...people].map(indexes.ofPerson)].map((ranking) => ({
      ranking,
      member: key,
    }));
  },
  dependents(key) {
    const [, scope = '', owner = ''] = key.split(':');
    return [
      { kind: insightsKind, key: insightsKey(scope, owner) },
      { kind: practiceKind, key: practiceKey(scope, owner) },
    ];
  },
  async forget(transaction, key, userId) {
    if (key.endsWith(`:${userId}`)) return transaction.erase(historyKind, key);
    // An opponent's in a newer format throws, which leaves the job to a release that can read it.
    const history = await transaction.unlessCorrupt(() => transaction.get(historyKind, key));
    // A corrupt one may still hold their name.
    if (!history) return transaction.delete(historyKind, key);
    const games = history.games.map((game) =>
      game.opponent.id === userId ? { ...game, opponent: FORGOTTEN } : game,
    );
    transaction.put(historyKind, key, { ...history, games });
  },
};

/** Each person's view of a game that has just ended and counts, by the key of their history. */
function entriesOf(game: StoredGame): { key: string; name: string; past: PastGame }[] {
  const match = game.kind === connect4BoardGame.kind && (game.state as Challenge | Match);
  const result = match && match.phase === 'match' && resultOf(connect4BoardGame, match);
  if (!result || result.type === 'aborted') return [];
  return (['red', 'black'] as const).flatMap((colour, seat) => {
    const outcome = result.type === 'tie' ? 'tied' : result.winner === colour ? 'won' : 'lost';
    const rated = Array.isArray(game.ratings) ? game.ratings[seat] : undefined;
    const past: PastGame = {
      id: game.id,
      at: game.endedAt ?? 0,
      colour,
      opponent: match[opposite(colour)],
      level: match.level,
      result: match.isAssisted ? 'assisted' : outcome,
      notation: notate(match),
      rating: rated?.rating,
      change: rated?.change,
    };
    const { name } = match[colour];
    return userIds([match[colour]]).map((id) => ({
      key: historyKey(scopeOf(game.place), id),
      name,
      past,
    }));
  });
}

/** It must come after the records' listener, which works out the ratings. */
export const keepHistory: Listener = {
  readsAtEnd: (game) => entriesOf(game).map(({ key }) => key),
  async onEnded(transaction, game) {
    for (const { key, name, past } of entriesOf(game)) {
      await transaction.unlessCorrupt(async () => {
        const history = await transaction.get(historyKind, key);
        const games = [past, ...(history?.games ?? [])].slice(0, KEPT_GAMES);
        transaction.put(historyKind, key, { ...history, name, games });
      });
    }
    return undefined;
  },
};

export const historySection: StatsSection<History> = {
  after: connect4BoardGame.kind,
  kind: historyKind,
  keyOf: historyKey,
  view: ({ games }, ui, _now, playerId) => [...ratingChart(games, ui), insightsOffer(playerId, ui)],
};
