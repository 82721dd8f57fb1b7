import { type Context, next, privately, refuse, type Step, stale } from '../../play/game.ts';
import { wholeNumber } from '../../ui/button-id.ts';
import { oddsView } from './coach.ts';
import { DICE } from './rules.ts';
import { choose, keep, rollAll } from './seat.ts';
import { type DiceState, roundOf } from './state.ts';

const PLAIN_VERBS = ['reroll', 'keep', 'again', 'finish', 'odds'] as const;

/** Picks say what they want, not "toggle", so they count however far the message lags. */
export type DiceAction = { readonly round: number } & (
  | { readonly type: 'pick' | 'unpick'; readonly die: number }
  | { readonly type: (typeof PLAIN_VERBS)[number] }
);

export function parseAction([verb, roundWord, dieWord]: readonly string[]): DiceAction | undefined {
  const [round, die] = [wholeNumber(roundWord), wholeNumber(dieWord, 1, DICE)];
  if (round === undefined) return undefined;
  if (verb === 'pick' || verb === 'unpick') return die ? { type: verb, round, die } : undefined;
  const type = PLAIN_VERBS.find((known) => known === verb);
  return type && { type, round };
}

export function startDice(context: Context, idleSeconds: number): DiceState {
  const roll = rollAll(context.roll);
  return { player: context.by, hands: {}, roll, picks: [], idleSeconds, actedAt: context.now };
}

export function step<S extends DiceState>(
  before: S,
  action: DiceAction,
  context: Context,
): Step<S> {
  if (action.type === 'odds') {
    const isOnTable = !before.final && action.round === roundOf(before);
    return isOnTable ? privately((ui) => oddsView(before.roll, ui)) : stale;
  }
  if (context.by.id !== before.player.id) return refuse('dice.notYours');
  const needsResult = action.type === 'again' || action.type === 'finish';
  const hasResult = before.final !== undefined;
  if (before.ended || action.round !== roundOf(before) || needsResult !== hasResult) return stale;

  const state = { ...before, actedAt: context.now };
  switch (action.type) {
    case 'again':
      return next({ ...state, roll: rollAll(context.roll), picks: [], final: undefined });
    case 'finish':
      return next({ ...state, ended: 'finished' });
    default:
      return choose(state, action, context.roll);
  }
}

/** An open roll is scored as kept, so that walking away never dodges a loss. */
export function endIdle(state: DiceState): DiceState {
  return state.final ? { ...state, ended: 'idle' } : { ...keep(state), ended: 'idle-mid-round' };
}
