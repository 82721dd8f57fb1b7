// An organiser's decisions about one game.

import { type Context, changed, refuse, type Step } from '../../play/game.ts';
import { type Person, userIds } from '../../ui/person.ts';
import { type Text, text } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { annulGame } from './games.ts';
import { advance, stillIn } from './lifecycle.ts';
import { rulingNotice } from './notices.ts';
import { outcomeOf, seats, withResultChanged } from './results.ts';
import {
  type Pairing,
  type Result,
  type Ruling,
  seedOf,
  type Tournament,
  withEntrant,
} from './state.ts';

export interface RulingAsked extends Pick<Ruling, 'decision' | 'reason'> {
  readonly number: number;
  /** One of the game's players. An award goes to them. */
  readonly userId: string;
}

/** A player's games, with any in hand first, and then the latest. */
export function gamesOfPlayer(tournament: Tournament, userId: string): (Pairing | Result)[] {
  const { pairings, results } = tournament;
  const seed = seedOf(tournament, userId);
  return [...results, ...pairings].filter((game) => seats(game, seed)).reverse();
}

/** Someone who could still gain by a ruling gives up their place with it. */
export function costsPlace(tournament: Tournament, { id }: Person): boolean {
  const hasGivenUp = tournament.entrants[seedOf(tournament, id)]?.hasGivenUpPlace;
  return !hasGivenUp && userIds(stillIn(tournament)).includes(id);
}

export function rulingOn(
  tournament: Tournament,
  game: Pairing | Result,
  { decision, reason, userId }: RulingAsked,
  by: Person,
): Ruling {
  const colour = game.red === seedOf(tournament, userId) ? 'red' : 'black';
  return { decision, reason, by, to: decision === 'award' ? colour : undefined };
}

function whyNot(game: Pairing | Result, { decision, to }: Ruling): Text | undefined {
  const { number, ruling: earlier } = game;
  if (earlier && (earlier.decision === 'replay' || !('winner' in game)))
    return text('ruling.isFinal', { number });
  if (!('winner' in game) || decision === 'replay') return undefined;
  return outcomeOf(game) === (to ?? 'void') ? text('ruling.noChange', { number }) : undefined;
}

export function rule(
  before: Tournament,
  asked: RulingAsked,
  { by, now }: Context,
): Step<Tournament> {
  const game = gamesOfPlayer(before, asked.userId).find(({ number }) => number === asked.number);
  if (!game) return refuse('ruling.noSuchGame');
  const own = seedOf(before, by.id);
  if (seats(game, own)) return refuse('ruling.ownGame');
  const ruling = rulingOn(before, game, asked, by);
  const refusal = whyNot(game, ruling);
  if (refusal) return { type: 'refused', text: refusal };

  let tournament = costsPlace(before, by)
    ? withEntrant(before, own, () => ({ hasGivenUpPlace: true }))
    : before;
  // A game in hand carries its ruling until it reports.
  const stopped = new Map<number, Ruling>([[game.number, ruling]]);
  let overturned: readonly Pairing[] = [];
  if ('winner' in game) {
    const ruled = { ...game, ruling };
    tournament = withResultChanged(tournament, game, ruled);
    const { afterRuling } = formatOf(before);
    const followed = afterRuling ? afterRuling(tournament, ruled) : { tournament, overturned };
    if (!followed) return refuse('ruling.tooLate');
    ({ tournament, overturned } = followed);
    if (overturned.some((pairing) => seats(pairing, own))) return refuse('ruling.ownGame');
    for (const { number } of overturned)
      stopped.set(number, { ...ruling, decision: 'replay', to: undefined });
  }
  const pairings = tournament.pairings.map((pairing) => ({
    ...pairing,
    ruling: stopped.get(pairing.number) ?? pairing.ruling,
  }));
  const effects = [
    // An earlier ruling has taken it out of the records already.
    ...[game, ...overturned].filter((each) => !each.ruling).map(annulGame),
    rulingNotice(before, game, ruling, overturned),
  ];
  const ruled = { ...tournament, pairings, lastRuled: game.number };
  return changed(advance(ruled, now, effects), text('ruling.done'));
}
