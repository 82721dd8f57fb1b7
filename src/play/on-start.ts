import { isUser, nameOf, type Person, userIds } from '../ui/person.ts';
import { text } from '../ui/text.ts';
import { onResumed } from './clocks.ts';
import { type Game, refuse } from './game.ts';
import { liveGamesKeysOf, refusalOverLimit } from './live-games.ts';
import { findGame, gone } from './on-request.ts';
import { openGamesKeysOf, pairUp } from './open-games.ts';
import { scopeOf } from './place.ts';
import { preferencesOf } from './preferences.ts';
import { type Decision, ignored, type RematchRequest, type StartRequest } from './request.ts';
import { gameKey, newGame, type StoredGame, withRequest } from './stored-game.ts';
import type { Trial } from './trial.ts';
import { takeTurns, turnaboutKeysOf } from './turnabout.ts';
import { holderOfKey, uniqueKeysOf } from './unique-keys.ts';

/** Starts a game, unless an earlier game stands in its way. */
export async function onStart<Shown extends StoredGame>(
  trial: Trial<Shown>,
  request: StartRequest,
  rules: Game,
  state: unknown,
): Promise<Decision<Shown>> {
  const { transaction, games, origin, context, isRetry } = trial;
  const { requestId: id, place, language } = request;
  const show = (game: Shown): Decision<Shown> => ({
    type: 'changed',
    game: withRequest(origin?.note?.(game, false) ?? game, id),
  });
  let game = games.display.adopt(newGame({ id, rules, place, state, language }));
  await transaction.load([
    gameKey(id),
    ...uniqueKeysOf(game),
    ...liveGamesKeysOf(game),
    ...openGamesKeysOf(game),
    ...turnaboutKeysOf(game),
  ]);
  const made = await games.get(transaction, id);
  if (made) return isRetry ? show(made) : ignored;

  const unwilling = await unwillingGuest(trial, rules, state);
  if (unwilling) {
    // A rematch has no options to leave out.
    const player = nameOf(unwilling);
    return {
      type: 'refused',
      text: text('gameId' in request ? 'game.noRematches' : 'game.noChallenges', { player }),
    };
  }
  const earlierId = await holderOfKey(transaction, game);
  // A corrupt game is kept, but must not stop its player from ever starting another.
  const earlier =
    earlierId && (await transaction.unlessCorrupt(() => games.get(transaction, earlierId)));
  if (earlier && rules.unique) {
    if (earlier.requestIds.includes(id) && !isRetry) return ignored;
    const step = rules.unique.onConflict(earlier.state, state, context.now);
    if (step === 'resume') return show(onResumed(earlier, context.now));
    if (step.type === 'refused') return { ...step, inTheWay: earlier };
    if (step.type !== 'next') return ignored;
    game = { ...game, state: step.state };
  }
  const overLimit = await refusalOverLimit(transaction, undefined, game);
  if (overLimit) return { type: 'refused', text: overLimit };
  return show(await takeTurns(transaction, await pairUp(games, transaction, game, context.now)));
}

export async function onRematch<Shown extends StoredGame>(
  trial: Trial<Shown>,
  request: RematchRequest,
): Promise<Decision<Shown>> {
  const { transaction, games, origin, context } = trial;
  const game = await findGame(trial, scopeOf(request.place), request.gameId);
  if (!game) return gone(trial);
  const refusal = origin?.refuses?.(game);
  if (refusal) return { type: 'refused', text: refusal, game };
  const { rules } = game;
  const first =
    rules.rematch?.(game.state, context, request.words ?? []) ?? refuse('trouble.unknownButton');
  if (first.type !== 'next') return first.type === 'stale' ? ignored : { ...first, game };

  // A series must not fork, so it grows at its end, past any rematches that came to nothing.
  let last = game;
  while (last.rematchId !== undefined && last.rematchId !== request.requestId) {
    const later = await games.get(transaction, last.rematchId);
    if (!later) break;
    if (later.endedAt === undefined || rules.results.scores(later.state).length > 0)
      return { type: 'refused', text: text('game.rematchExists'), inTheWay: later };
    last = later;
  }
  const decision = await onStart(trial, request, rules, first.state);
  if (decision.type === 'changed')
    games.put(transaction, { ...last, rematchId: request.requestId });
  return decision;
}

/** Those whom a new game waits for, and who are not in it yet, may have turned challenges off. */
async function unwillingGuest<Shown extends StoredGame>(
  { store, context }: Trial<Shown>,
  { people }: Game,
  state: unknown,
): Promise<Person | undefined> {
  const willing = userIds([context.by, ...people.players(state)]);
  for (const guest of people.waitsFor(state)) {
    if (!isUser(guest) || willing.includes(guest.id)) continue;
    if ((await preferencesOf(store, guest.id)).challenges === false) return guest;
  }
  return undefined;
}
