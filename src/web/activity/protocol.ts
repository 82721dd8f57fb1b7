// What the page and the bot say to each other when the page opens inside Discord.

import type { PlayerSnapshot } from '../live/protocol.ts';

export const SIGN_IN_PATH = 'sign-in';

/** A code works once, so a page that asks again shows the session that it was given. */
export type SignInRequest = { readonly instanceId: string } & (
  | { readonly code: string }
  | { readonly session: Session }
);

/** The person's own OAuth2 token, which the SDK wants, and proof that this bot obtained it. */
export interface Session {
  readonly accessToken: string;
  readonly seal: string;
}

export type GameChoice = { readonly pass: string } & (
  | { readonly red: PlayerSnapshot; readonly black: PlayerSnapshot; readonly isYourTurn: boolean }
  | { readonly format: string }
);

export interface SignedIn {
  readonly session: Session;
  readonly locale?: string;
  /** Where a browser outside Discord finds the page. */
  readonly publicUrl: string;
  /** The pass of the game whose button they pressed, which is also the first of `games`. */
  readonly launched?: string;
  readonly games: readonly GameChoice[];
}

export type SignInFailure = 'off' | 'refused' | 'busy' | 'unreachable';

export type SignInAnswer = SignedIn | { readonly failure: SignInFailure };
