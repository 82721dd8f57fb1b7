import type { Today } from '../../../base/calendar.ts';
import { type Context, next, refuse, type Step, stale } from '../../../play/game.ts';
import { countdown } from '../../../ui/markdown.ts';
import { keep, rollAll } from '../seat.ts';
import { roundOf } from '../state.ts';
import { type DiceAction, startDice, step } from '../step.ts';
import { netOf } from '../tally.ts';
import { DAILY_ROUNDS, type DailyDice } from './state.ts';

interface Terms {
  readonly today: Today;
  readonly channelId: string;
  readonly idleSeconds: number;
  readonly isPrivate?: boolean;
}

export function startDailyDice(context: Context, terms: Terms): DailyDice {
  const { today, channelId, idleSeconds, isPrivate } = terms;
  return {
    ...startDice(context, idleSeconds),
    day: today.day,
    dayEndsAt: today.endsAt,
    channelId,
    isPrivate,
    spareRolls: Array.from({ length: DAILY_ROUNDS - 1 }, () => rollAll(context.roll)),
  };
}

/** It cannot be finished early, and ends by itself with its last round. */
export function stepDaily(
  before: DailyDice,
  action: DiceAction,
  context: Context,
): Step<DailyDice> {
  if (action.type === 'finish') return stale;
  const taken = step(before, action, context);
  const isOver =
    taken.type === 'next' && taken.state.final && roundOf(taken.state) === DAILY_ROUNDS;
  return isOver ? next({ ...taken.state, ended: 'finished' }) : taken;
}

/** Every round that is left is scored as rolled, so that walking away guards no score. */
export function playOut(state: DailyDice): DailyDice {
  let played = state.final ? state : keep(state);
  for (const roll of state.spareRolls.slice(roundOf(state) - 1))
    played = keep({ ...played, roll, final: undefined });
  return { ...played, ended: 'idle' };
}

/** What comes of asking for a second game on one day. */
export function onSecondGo(earlier: DailyDice, wanted: DailyDice): Step<never> | 'resume' {
  if (earlier.ended)
    return refuse('dice.daily.played', {
      net: netOf(earlier.hands),
      when: countdown(wanted.dayEndsAt),
    });
  return earlier.channelId === wanted.channelId ? 'resume' : refuse('dice.daily.elsewhere');
}
