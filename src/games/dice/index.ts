import type { Game } from '../game.ts';
import { count, lines, signed } from '../text.ts';
import { press } from './press.ts';
import { totalsOf } from './rules.ts';
import { sprites } from './sprites.ts';
import { type DiceState, deadlineOf, diceStateSchema, roundOf } from './state.ts';
import { endIdle } from './step.ts';
import { RULES, view } from './view.ts';

export const dice: Game<DiceState> = {
  kind: 'dice',
  title: 'Dice',
  help: lines('`/dice` starts a game against the odds, or brings yours back.', RULES),
  sprites,

  parse: (stored) => diceStateSchema.parse(stored),
  press,
  view,
  summary: (state) => `round ${roundOf(state)}`,

  deadline: (state) => (state.ended ? undefined : deadlineOf(state)),
  timeOut: endIdle,
  restartClock: (state, now) => ({ ...state, actedAt: now }),

  players: (state) => [state.player],
  claim: (state, channelId) => (state.ended ? undefined : `${channelId}:${state.player.id}`),
  contest: () => ({ type: 'resume' }),

  scores: (state) => [{ player: state.player, counts: state.hands }],
  rank(counts) {
    const { wins, losses } = totalsOf(counts);
    return wins - losses;
  },
  standing(counts) {
    const { rounds, wins, losses } = totalsOf(counts);
    const score = `${count(wins, 'win')}, ${count(losses, 'loss', 'losses')}`;
    return `${signed(wins - losses)} (${score}) in ${count(rounds, 'round')}`;
  },
};
