import type { Game } from '../../play/game.ts';
import type { DiceAction } from './step.ts';
import type { LobbyAction } from './table/step.ts';

type DiceGame<State> = Required<Game<State, DiceAction | LobbyAction>>;

/** The members of `Game` in which playing alone differs from playing at a table. */
export type WayToPlay<State> = Pick<
  DiceGame<State>,
  'checkState' | 'step' | 'view' | 'waitsFor' | 'rematch'
> &
  Pick<DiceGame<State>['about'], 'summary'> &
  Pick<DiceGame<State>['clock'], 'deadline' | 'restart'> &
  Pick<DiceGame<State>['people'], 'players' | 'map'> &
  Pick<DiceGame<State>['results'], 'scores'> & {
    timeOut(state: State, now: number): State;
    quit(state: State, userId: string, now: number): State;
  };
