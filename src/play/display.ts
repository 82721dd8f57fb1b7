import type { Transaction } from '../store/transaction.ts';
import type { Effect } from './game.ts';
import type { StoredGame } from './stored-game.ts';

/** What a display knows of whether a game can be seen. */
export interface Sight {
  /** The players have been shown the game as it stands. */
  readonly isShown: boolean;
  /** Another screen shows it, but this one is behind and out of reach until someone acts there. */
  readonly isLeftBehind?: boolean;
  /** Set while it is being shown: the time after which that is taken to have failed. */
  readonly confirmBy?: number;
  /** `never`: nobody has been sent it. `perhaps`: it was sent, with no sign that it arrived. */
  readonly hasAppeared: 'never' | 'perhaps' | 'yes';
  /** The deadline at which the display last looked whether the game is still there. */
  readonly checkedFor?: number;
  /** That look told nothing. */
  readonly isUnchecked?: boolean;
  /** It has vanished so often in this turn that it is not brought back again. */
  readonly isGivenUp?: boolean;
}

/**
 * Where games are shown, such as a chat. `Shown` is a game with the display's own notes, which are
 * stored with it, so that a step and the showing that it calls for share one commit. No member
 * has an effect beyond its transaction.
 */
export interface Display<Shown extends StoredGame> {
  /** Gives a new game its first notes. One that follows an `earlier` may be shown by the same means. */
  adopt(game: StoredGame, earlier?: Shown): Shown;
  /** Throws unless a stored document's notes are valid. */
  check(document: object): void;
  /** Turns a document of format `from` into one of the next format. */
  upgrade?(from: number, document: object): object;
  /** Notes that the game must be shown: by the caller, or by its wake at `showAt`. */
  owe(
    transaction: Transaction,
    game: Shown,
    when: { hasChanged: boolean; now: number; showAt?: number },
  ): Shown;
  sightOf(game: Shown): Sight;
  /** Makes the next showing look whether the game is still there. */
  askToCheck(game: Shown, deadline: number): Shown;
  /** When it next has work of its own, such as a reminder. */
  wakeAt(game: Shown): number;
  /** Does that work, if any is due. It returns the game to store, and whether to show it. */
  onWake(
    transaction: Transaction,
    game: Shown,
    now: number,
  ): { readonly game: Shown; readonly mustShow?: boolean } | undefined;
  notify(
    transaction: Transaction,
    game: Shown,
    notice: Effect & { type: 'notify' },
    now: number,
  ): void;
  linkTo(game: Shown): string;
}
