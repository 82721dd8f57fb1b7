import type { RatingChanges } from '../records/rating.ts';
import type { Results } from '../records/results.ts';
import type { Person } from '../ui/person.ts';
import type { Button, Screen, Sprite } from '../ui/screen.ts';
import {
  type Args,
  type MessageKey,
  type Text,
  type Translator,
  text,
  type Ui,
} from '../ui/text.ts';

/** The contract of a game: its rules, how it looks in chat, and the traits that it has. Every member is pure. */
export interface Game<State = unknown, Action = unknown>
  extends Rules<State, Action>,
    Traits<State, Action> {
  readonly chat: ChatView<State, Action>;
}

interface Rules<State, Action> {
  /** It is stored, so it never changes. */
  readonly kind: string;
  /** Throws unless the stored value is a valid state. */
  checkState(stored: unknown): void;
  step(state: State, action: Action, context: Context): Step<State>;
  /** clocks.ts decides when each of these is called. */
  readonly clock: {
    /** When the game stops waiting. Undefined once it is over. */
    deadline(state: State): number | undefined;
    /** `isUnchecked`: the bot could not make sure that the game could still be seen. */
    timeOut(state: State, now: number, isUnchecked?: boolean): Change<State>;
    restart(state: State, now: number): State;
    /** When the running clock started, if it draws on a bank of time for the whole game, as in blitz. */
    bankRunsSince?(state: State): number | undefined;
    /** The ending with no loser, for a game that cannot be shown. Undefined if a timeout has no loser either. */
    abandon?(state: State): State | undefined;
  };
  readonly people: {
    /** Those who chose to play. Someone who is only invited is not among them. */
    players(state: State): readonly Person[];
    waitsFor(state: State): readonly Person[];
    /** Takes this person out of a live game for good. */
    quit(state: State, userId: string, now: number): Change<State>;
    /** Replaces everyone whom the state names, invited or playing. */
    map(state: State, replace: (person: Person) => Person): State;
  };
  readonly results: Results<State>;
}

interface Traits<State, Action> {
  /** More than two people may act on it at once. */
  readonly isForMany?: boolean;
  /** Only its one player may see it. */
  isPrivate?(state: State): boolean;
  /** Someone runs it, and whoever may run a server's events can stand in for them. */
  readonly isOrganised?: boolean;
  /** Turns a game that was stored in format `from` into one of the next format. */
  upgrade?(from: number, state: unknown): { readonly kind?: string; readonly state: unknown };
  /** The first state of the game that follows this one. `words` came after its button's verb. */
  rematch?(state: State, context: Context, words: readonly string[]): Step<State>;
  /** For a game that may wait for anyone, so that two in one channel can become one. */
  readonly matchmaking?: {
    isOpen(state: State): boolean;
    /** Closes the one that was waiting, and begins play in the other. Undefined if they don't agree. */
    pair(waiting: State, wanted: State, now: number): { waiting: State; wanted: State } | undefined;
  };
  /** For a game whose two players take turns to go first, from one game to the next. */
  readonly turnabout?: {
    /** Their ids, while their order is still to be settled. */
    rivals(state: State): readonly string[] | undefined;
    /** `wentFirst`: who did in their last game, if they have had one. */
    settle(state: State, wentFirst: string | undefined): State;
  };
  /** Set while the game's thinker owes it an action: the earliest time to play that. */
  thinksAt?(state: State): number | undefined;
  /** For what may exist only once in a server, such as one player's game in a channel. */
  readonly unique?: {
    key(state: State, channelId: string): string | undefined;
    /** Starts the wanted game, refuses it, or brings the earlier one back in its place. */
    onConflict(earlier: State, wanted: State, now: number): Step<State> | 'resume';
  };
  /** What a finished game tells the game that started it. */
  report?(state: State): unknown;
  /** The action that brings it the report of a game that it started. A missing or corrupt game has none. */
  onReport?(number: number, report: unknown): Action;
}

interface ChatView<State, Action> {
  /** The command that starts it. It is also in its buttons, so it never changes. */
  readonly command: string;
  readonly title: Text;
  /** One line for `/help`, whose button leads to the rest. */
  readonly brief: Text;
  readonly help: Text;
  /** Not everyone may start it, so it is not suggested. */
  readonly isUnlisted?: boolean;
  readonly sprites: readonly Sprite[];
  view(state: State, ui: ViewContext): Screen;
  /** Reads the words that the view gave to `buttonId`. */
  parseAction(words: readonly string[]): Action | undefined;
  /** A few words for a player's list of games. */
  summary(state: State, viewer: Person): Text;
  /** How it stands, where there is more to say than "The game goes on" or "is over". */
  status?(state: State): Text | undefined;
  reminder?(state: State): Reminder | undefined;
}

/** A whole number from 1 to `sides`. */
export type Roll = (sides: number) => number;

/** Who acts, and all that a game may know of time and chance. */
export interface Context {
  readonly by: Person;
  readonly now: number;
  readonly roll: Roll;
  /** When they acted, which is a little before `now`. */
  readonly actedAt?: number;
  /** They may manage the server, or for a game that is organised, run its events. */
  readonly isManager?: boolean;
}

/** What a view needs from outside to draw one game. */
export interface ViewContext extends Ui {
  readonly gameId: string;
  /** The id of a button that hands these words to `parseAction`. */
  readonly buttonId: (...words: (string | number)[]) => string;
  readonly moveDown: Button;
  readonly rematch: Button;
  /** The id of a button that hands these words to `rematch`. */
  readonly rematchId: (...words: string[]) => string;
  readonly openPage?: Button;
  readonly canRemind: boolean;
  readonly ratings: RatingChanges | undefined;
}

/** The one reminder of a turn. */
export interface Reminder {
  readonly turn: number;
  readonly at: number;
  readonly player: Person;
  /** The turn may outlast a token, and then only the bot itself could delete the reminder. */
  readonly isSlow: boolean;
  text(): Text;
}

/** What a change asks for beyond its own state. All of it is stored in the same commit. */
export type Effect =
  | {
      /** Starts a game that reports back when it ends. */
      readonly type: 'start';
      /** Counts this game's own games from 1. */
      readonly number: number;
      readonly kind: string;
      readonly showAt: number;
      readonly threadId?: string;
      state(parent: { readonly id: string; readonly url: string }): unknown;
    }
  /** `annul` also takes a game that has ended already out of the records. */
  | { readonly type: 'end' | 'annul'; readonly number: number; ending(state: unknown): unknown }
  /** Starts a game of the same kind in the same place, which is a game in its own right. */
  | { readonly type: 'follow'; readonly state: unknown; readonly showAt: number }
  /** Asks for a game's report, in case it has ended or been lost. */
  | { readonly type: 'check'; readonly number: number }
  /** Pings these people in the game's channel. */
  | (Text & {
      readonly type: 'notify';
      readonly userIds: readonly string[];
      /** It also pings the server's role for game nights, if there is one. */
      readonly pingsEventRole?: boolean;
      readonly buttons?: (ui: Translator, gameId: string) => Button[];
      /** At this time it loses its pings and buttons, and says these words instead. */
      readonly later?: { readonly at: number; readonly words: (ui: Translator) => string };
    });

export interface Change<State> {
  readonly state: State;
  readonly effects?: readonly Effect[];
}

/** What comes of an action. Only the person who acted sees an answer, a refusal or a private view. */
export type Step<State> =
  | (Change<State> & { readonly type: 'next'; readonly answer?: Text })
  | { readonly type: 'stale' }
  | { readonly type: 'refused'; readonly text: Text }
  | {
      readonly type: 'private';
      /** The numbers of its own games that the view leads to. Those that have appeared get a link. */
      readonly linksTo?: readonly number[];
      readonly view: (ui: ViewContext, links?: ReadonlyMap<number, string>) => Screen;
    };

/** An action from an older view: nothing changes, and nobody is told off. */
export const stale = { type: 'stale' } as const;

export function next<State>(state: State): Step<State> {
  return { type: 'next', state };
}

/** A change with effects, or with an answer for the person who acted. */
export function changed<State>(change: Change<State>, answer?: Text): Step<State> {
  return { type: 'next', ...change, answer };
}

export function refuse(key: MessageKey, args?: Args): Step<never> {
  return { type: 'refused', text: text(key, args) };
}

export function privately(view: (ui: ViewContext) => Screen): Step<never> {
  return { type: 'private', view };
}
