// Judges a player's games in short rounds, each begun by a wake and ended by a commit. So any
// process can take the next round, and a restart loses one round at most.

import { outlasts } from '../../../base/time.ts';
import type { ChatParts } from '../../../discord/boards/parts.ts';
import type { Due } from '../../../store/store.ts';
import { Transaction, transact } from '../../../store/transaction.ts';
import { isUser } from '../../../ui/person.ts';
import { type EngineClient, EngineUnavailable } from '../worker/client.ts';
import { openPlayer } from './open.ts';
import {
  type Insights,
  inShort,
  type MistakesByGame,
  type PlayedGame,
  unjudged,
  type Viewer,
  withFound,
} from './state.ts';
import { insightsKey, insightsKind } from './stored.ts';
import { insightsView, type Player } from './view.ts';

type Parts = ChatParts & { readonly engine: EngineClient };
type Work = Required<Insights>['work'];

/** A round begins no game after the first of these, and waits for none after the second. */
const ROUND_MS = { usual: 1500, most: 5000 } as const;
/** A round that has not ended by then is taken up by any process. */
const LEASE_MS = 10_000;
/** After a round that got nowhere, because the engine is busy or Discord failed. */
const PAUSE_MS = 1000;
/** A viewer's first answer is sent after the commit that lists them, and no edit may overtake it. */
const FIRST_ANSWER_MS = { usual: 500, most: 5000 } as const;

export async function prepareInsights(parts: Parts, { bucket, key }: Due): Promise<void> {
  const { store, time } = parts;
  const [, scope = '', id = ''] = key.split(':');
  const withPlayer = <T>(change: (player: Player, transaction: Transaction) => T): Promise<T> =>
    transact(store, bucket, async (transaction) =>
      change(await openPlayer(transaction, scope, id), transaction),
    );

  const leased = await withPlayer(({ games, insights }, transaction) => {
    const { work } = insights ?? {};
    if (!insights || !work || work.wakeAt > time.now()) return transaction.wake(key, work?.wakeAt);
    const wakeAt = time.now() + LEASE_MS;
    transaction.put(insightsKind, key, { ...insights, work: { ...work, wakeAt } });
    return { wakeAt, games: unjudged(games, insights), viewers: work.viewers };
  });
  if (!leased) return;

  const found = await judgeSome(parts, new Transaction(store, bucket), scope, leased.games);
  const hasNews = Object.keys(found).length > 0;
  const player = await withPlayer((before, transaction) => {
    if (!before.insights || !hasNews) return before;
    const insights = withFound(before.insights, found, before.games);
    transaction.put(insightsKind, key, insights);
    return { ...before, insights };
  });

  const isDone = unjudged(player.games, player.insights).length === 0;
  // If all was erased meanwhile, so was the list of those who wait.
  const viewers = player.insights?.work?.viewers ?? leased.viewers;
  const served = hasNews || isDone ? await showTo(viewers, player, isDone, parts) : [];

  await withPlayer(({ games, insights }, transaction) => {
    if (insights?.work?.wakeAt !== leased.wakeAt) return;
    const hasGamesLeft = unjudged(games, insights).length > 0;
    const wakeAt = time.now() + (hasNews && hasGamesLeft ? 0 : PAUSE_MS);
    const work = nextRound(insights.work, served, hasGamesLeft, wakeAt);
    transaction.put(insightsKind, key, { ...insights, work });
  });
}

function nextRound(
  work: Work,
  served: readonly string[],
  hasGamesLeft: boolean,
  wakeAt: number,
): Work | undefined {
  const viewers = work.viewers.filter(({ token }) => !served.includes(token));
  const isWanted = (hasGamesLeft || viewers.length > 0) && wakeAt < work.giveUpAt;
  return isWanted ? { ...work, wakeAt, viewers } : undefined;
}

/** One game at a time, so that players who wait together take turns at the engine. */
async function judgeSome(
  { engine, time }: Parts,
  reads: Transaction,
  scope: string,
  games: readonly PlayedGame[],
): Promise<MistakesByGame> {
  const found: MistakesByGame = {};
  const endsAt = time.now() + ROUND_MS.usual;
  const judge = async (): Promise<void> => {
    for (const { id, opponent, moves, given } of games) {
      const keys = isUser(opponent) ? [insightsKey(scope, opponent.id)] : [];
      const [theirs] = await reads.getAll(insightsKind, keys);
      found[id] = theirs?.mistakes[id] ?? inShort((await engine.judgeGame(moves, given)).mistakes);
      if (time.now() >= endsAt) return;
    }
  };
  await outlasts(judge(), time, ROUND_MS.most).catch((error: unknown) => {
    if (!(error instanceof EngineUnavailable)) throw error;
  });
  return { ...found };
}

/** Returns the tokens of those who are owed nothing more. */
async function showTo(
  viewers: readonly Viewer[],
  player: Player,
  isDone: boolean,
  { messages, time, uiFor }: Parts,
): Promise<string[]> {
  const edits = viewers.map(async ({ token, language, isOwn, since }) => {
    const waited = time.now() - since;
    if (waited < FIRST_ANSWER_MS.usual) return [];
    const screen = insightsView(player, isOwn, uiFor(language));
    const { status } = await messages.editByToken(token, screen);
    if (status === 'shown') return isDone ? [token] : [];
    const mayWorkLater =
      status === 'failed' || (status === 'unanswered' && waited < FIRST_ANSWER_MS.most);
    return mayWorkLater ? [] : [token];
  });
  return (await Promise.all(edits)).flat();
}
