import type { MessageKey } from '../../../ui/text.ts';
import type { Entrant, Pair, Pairing, Result, Tournament } from '../state.ts';

export interface Standing extends Entrant {
  readonly seed: number;
  /** The number beside their name. Equals share one. */
  readonly place: number;
  /** They have no game left to play. */
  readonly isBeaten?: boolean;
}

/** All that differs between one kind of tournament and another. Each member is pure. */
export interface Format {
  /** It is stored, and names the choice in `/tournament` and the format's sentences. */
  readonly name: FormatName;
  /** It lasts for a number of minutes. Until then players may join late, and pause. */
  readonly isTimed?: boolean;
  /** Its players arrange their own games, until a closing date. */
  readonly isSelfPaced?: boolean;
  /** The games of a pairing, unless the organiser says otherwise. Absent if they have no choice. */
  readonly usualGames?: 1 | 2;
  readonly mostPlayers?: number;
  /** Moves on whoever needs no game to do so, and returns the games that can start now. */
  pair(tournament: Tournament, now: number): { tournament: Tournament; pairs: Pair[] };
  /** Takes in a game, whose result and points are stored already. */
  afterGame?(tournament: Tournament, result: Result, now: number): Tournament;
  /**
   * Takes in a ruling on a finished game, and names the games in hand that no longer hold.
   * Undefined if too much has followed from that game.
   */
  readonly afterRuling?: (
    tournament: Tournament,
    result: Result,
  ) => { tournament: Tournament; overturned: readonly Pairing[] } | undefined;
  isDecided(tournament: Tournament): boolean;
  standings(tournament: Tournament): Standing[];
  /** The final places, by seed. Equals share one, and some players have none. */
  places(tournament: Tournament): Map<number, number>;
  /** Counts from 1. */
  roundOf?(tournament: Tournament, pair: Pick<Pair, 'slot'>): number;
  /** Shown in place of a table of points: the seed in each slot. */
  bracket?(tournament: Tournament): (number | undefined)[];
}

type Named<Key> = Key extends `tournament.rules.${infer Name}` ? Name : never;
type FormatName = Named<MessageKey>;
