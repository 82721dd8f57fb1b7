import type { Transaction } from '../store/transaction.ts';
import { type Text, text } from '../ui/text.ts';
import { deadlineOf, isOutOfSight, onInput, refundOutage } from './clocks.ts';
import { type Step, stale } from './game.ts';
import { refusalOverLimit } from './live-games.ts';
import { pairUp } from './open-games.ts';
import { scopeOf } from './place.ts';
import { childId } from './reports.ts';
import { type ActionRequest, type Decision, ignored } from './request.ts';
import { isOlderThanMemory, type StoredGame, withRequest } from './stored-game.ts';
import type { Trial } from './trial.ts';
import { takeTurns } from './turnabout.ts';

/** Gives a person's action to the rules of its game. */
export async function onRequest<Shown extends StoredGame>(
  trial: Trial<Shown>,
  { scope, gameId, action, requestId }: ActionRequest,
): Promise<Decision<Shown>> {
  const { transaction, games, hearing, origin, context, isRetry } = trial;
  const stored = await findGame(trial, scope, gameId);
  if (!stored) return gone(trial);
  const wasActedOn = stored.requestIds.includes(requestId);
  if (wasActedOn && !isRetry) return ignored;

  const refunded = refundOutage(
    stored,
    origin?.upSince ?? hearing.since(stored.place) ?? context.now,
  );
  if (refunded !== stored) games.put(transaction, refunded);
  const sight = games.display.sightOf(stored);
  const game = withRequest(onInput(refunded, sight, context.now), requestId);
  const note = (noted: Shown): Shown => origin?.note?.(noted, false) ?? noted;

  const refusal = origin?.refuses?.(game);
  let step: Step<unknown> = refusal ? { type: 'refused', text: refusal } : stale;
  if (!refusal && action !== undefined && !wasActedOn && !isOlderThanMemory(stored, requestId))
    step = game.rules.step(game.state, action, context);

  if (step.type === 'next') {
    const { state, answer, effects } = step;
    const sequel = effects?.find((effect) => effect.type === 'follow');
    const moved = { ...game, state };
    const overLimit =
      (await refusalOverLimit(transaction, stored, moved)) ??
      (sequel && (await refusalOfSequel(transaction, moved, sequel.state)));
    if (overLimit) return { type: 'refused', text: overLimit, game };
    const seated = await takeTurns(
      transaction,
      await pairUp(games, transaction, moved, context.now),
    );
    const noted = origin?.note?.(seated, true, sequel !== undefined) ?? seated;
    return { type: 'changed', game: noted, answer, effects };
  }
  // It may have been the earlier try that changed it.
  if (wasActedOn) return { type: 'changed', game: note(game) };
  // A screen that cannot catch up otherwise is shown the game, in place of a private answer about it.
  const isBehind = !origin?.isKeptFresh && (isOutOfSight(sight) || sight.isLeftBehind);
  if (step.type === 'stale' || isBehind) return { type: 'unchanged', game: note(game) };
  if (step.type !== 'private' || !step.linksTo) return { ...step, game };
  const [{ view }, links] = [step, await linksToChildren(trial, gameId, step.linksTo)];
  return { type: 'private', game, view: (ui) => view(ui, links), hasLinks: links.size > 0 };
}

async function linksToChildren<Shown extends StoredGame>(
  { transaction, games }: Trial<Shown>,
  parentId: string,
  numbers: readonly number[],
): Promise<Map<number, string>> {
  const links = new Map<number, string>();
  for (const number of numbers) {
    const id = childId(parentId, number);
    const child = await transaction.unlessCorrupt(() => games.get(transaction, id));
    if (child && games.display.sightOf(child).hasAppeared === 'yes')
      links.set(number, games.display.linkTo(child));
  }
  return links;
}

/** A game that takes the place of one that has ended is none too many. */
async function refusalOfSequel(
  transaction: Transaction,
  earlier: StoredGame,
  state: unknown,
): Promise<Text | undefined> {
  if (deadlineOf(earlier) === undefined) return undefined;
  return refusalOverLimit(transaction, undefined, { ...earlier, state });
}

export async function findGame<Shown extends StoredGame>(
  { transaction, games, origin }: Trial<Shown>,
  scope: string,
  gameId: string,
): Promise<Shown | undefined> {
  const game = await games.get(transaction, gameId);
  return game && scopeOf(game.place) === scope && origin?.knows?.(game) !== false
    ? game
    : undefined;
}

export function gone<Shown extends StoredGame>({ games }: Trial<Shown>): Decision<Shown> {
  return { type: 'refused', text: text('game.expired', { commands: games.commands }) };
}
