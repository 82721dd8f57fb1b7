import type { Person } from '../ui/person.ts';
import type { Screen } from '../ui/screen.ts';
import type { Text } from '../ui/text.ts';
import type { Context, Effect, Game, ViewContext } from './game.ts';
import type { Place } from './place.ts';

/** One thing that one person asks for. */
export interface Request {
  readonly actor: Person;
  /** Ids grow with time, as Discord's do. A request that comes twice is acted on once. */
  readonly requestId: string;
  /** When they acted, if that was before it arrived. */
  readonly actedAt?: number;
  /** They may manage the server. */
  readonly isManager?: boolean;
}

export interface ActionRequest extends Request {
  /** The game's server, or its channel where there is none. */
  readonly scope: string;
  readonly gameId: string;
  /** Without one, it only asks to be shown the game. */
  readonly action?: unknown;
}

/** The new game takes the request's id. */
export interface StartRequest extends Request {
  readonly place: Place;
  readonly language?: string;
}

export interface NewGameRequest<State> extends StartRequest {
  readonly rules: Game<State>;
  begin(context: Context): State;
}

export interface RematchRequest extends StartRequest {
  readonly gameId: string;
  /** For the game's `rematch`, where it offers more than one kind. */
  readonly words?: readonly string[];
}

/** What came of a request. Only the actor sees an answer, a refusal or a private view. */
export type Outcome<Shown> =
  | { readonly type: 'changed'; readonly game: Shown; readonly answer?: Text }
  /** The action came from an older view, or there was none. The game is shown again. */
  | { readonly type: 'unchanged'; readonly game: Shown }
  | {
      readonly type: 'private';
      readonly game: Shown;
      readonly view: (ui: ViewContext) => Screen;
      /** It leads on to other games, so it needs no way back. */
      readonly hasLinks?: boolean;
    }
  | {
      readonly type: 'refused';
      readonly text: Text;
      readonly game?: Shown;
      readonly inTheWay?: Shown;
    }
  /** It has been answered already, or called for nothing. */
  | { readonly type: 'ignored' };

/** An outcome that is not stored yet. */
export type Decision<Shown> = Outcome<Shown> & { readonly effects?: readonly Effect[] };

export const ignored = { type: 'ignored' } as const;

/** The screen that a request came from, where it has more to say than the request does. */
export interface Origin<Shown> {
  /** When the request reached this process, if that was some time ago. */
  readonly arrivedAt?: number;
  /** Its requests wait only for each other, and not while the display is showing the game. */
  readonly lane?: string;
  /** It is sent every change, so it never needs a request to catch up. */
  readonly isKeptFresh?: boolean;
  /** Since when its input has been heard, if that does not come over the usual connections. */
  readonly upSince?: number;
  /** Leaves the showing to the game's wake, at the time that it returns. */
  showAt?(game: Shown, now: number): number | undefined;
  /** False for a game that this screen has no business with. It is refused as gone. */
  knows?(game: Shown): boolean;
  /** A reason of its own to refuse the request. */
  refuses?(game: Shown): Text | undefined;
  /** Adds what the request tells of where the game is shown, in the request's own commit. */
  note?(game: Shown, hasMoved: boolean, isFollowed?: boolean): Shown;
  /** Shows the outcome. The game's next request waits for this, for a second at most. */
  answer(outcome: Outcome<Shown>): Promise<void>;
}
