import type { Report } from '../../games/two-player/report.ts';
import {
  type Context,
  changed,
  next,
  privately,
  refuse,
  type Step,
  stale,
} from '../../play/game.ts';
import { wholeNumber } from '../../ui/button-id.ts';
import { nameOf, userIds } from '../../ui/person.ts';
import { text } from '../../ui/text.ts';
import { formatOf, mostPlayersIn } from './formats/index.ts';
import { gamesView } from './games-view.ts';
import { invite } from './invites.ts';
import { advance, afterGame, begin, cancel, newEntrant, stillIn, takeOut } from './lifecycle.ts';
import { closeLobby, isCheckingIn, readyIn } from './lobby.ts';
import { myGame } from './my-game.ts';
import { cancelQuestion, playersView, removeQuestion, withdrawQuestion } from './players-view.ts';
import { type RulingAsked, rule } from './rulings.ts';
import { DECISIONS, isOver, mayOrganise, seedOf, type Tournament, withEntrant } from './state.ts';

const OPENING_SEEDS = 1_000_000;

const PLAIN_VERBS = [
  'join',
  'check-in',
  'mine',
  'leave',
  'pause',
  'start',
  'cancel',
  'cancel-yes',
  'ask-withdraw',
  'withdraw',
  'stay',
] as const;
const FOR_ORGANISER: readonly Action['type'][] = [
  'start',
  'cancel',
  'cancel-yes',
  'ask-cancel',
  'remove',
  'ask-remove',
  'rule',
];
const FOR_ENTRANTS: readonly Action['type'][] = ['leave', 'pause', 'ask-withdraw', 'withdraw'];

export type Action =
  | { readonly type: (typeof PLAIN_VERBS)[number] }
  | { readonly type: 'players' | 'games' | 'ask-cancel'; readonly page: number }
  | { readonly type: 'ask-remove'; readonly page: number; readonly userId: string }
  | { readonly type: 'remove'; readonly userId: string }
  | { readonly type: 'play'; readonly seed: number }
  | ({ readonly type: 'rule' } & RulingAsked)
  // No button sends these two.
  | { readonly type: 'begin'; readonly ratings: Record<string, number>; readonly threadId?: string }
  | { readonly type: 'report'; readonly number: number; readonly report: Report };

export function parseAction([verb, word = '', userId = '', ...rest]: readonly string[]):
  | Action
  | undefined {
  const page = wholeNumber(word) ?? 0;
  if (verb === 'players' || verb === 'games' || verb === 'ask-cancel') return { type: verb, page };
  if (verb === 'ask-remove') return { type: verb, page, userId };
  if (verb === 'remove') return { type: verb, userId: word };
  if (verb === 'play') return { type: verb, seed: page };
  const decision = DECISIONS.find((known) => known === rest[0]);
  if (verb === 'rule' && decision)
    return { type: verb, number: page, userId, decision, reason: rest[1] ?? '' };
  const type = PLAIN_VERBS.find((known) => known === verb);
  return type && { type };
}

export function step(tournament: Tournament, action: Action, context: Context): Step<Tournament> {
  const { by, now, roll, isManager } = context;
  const { phase, entrants } = tournament;
  const isOrganiser = mayOrganise(tournament, by, isManager);
  if (action.type === 'players' || action.type === 'games') {
    const listView = action.type === 'players' ? playersView : gamesView;
    return privately((ui) =>
      listView(tournament, action.page, isOrganiser && !isOver(tournament), ui),
    );
  }
  if (isOver(tournament)) return stale;
  if (FOR_ORGANISER.includes(action.type) && !isOrganiser) return refuse('tournament.notOrganiser');
  if (FOR_ENTRANTS.includes(action.type)) return stopPlaying(tournament, action, context);

  switch (action.type) {
    case 'join':
    case 'check-in':
      return join(tournament, context, action.type === 'check-in');
    case 'mine':
      return myGame(tournament, context);
    case 'play':
      return invite(tournament, action.seed, context);
    case 'rule':
      return rule(tournament, action, context);
    case 'start':
      if (phase !== 'lobby') return stale;
      if (readyIn(tournament).length >= 2) return next(closeLobby(tournament, now));
      return refuse(entrants.length < 2 ? 'tournament.tooFew' : 'tournament.tooFewCheckedIn');
    case 'cancel':
    case 'ask-cancel': {
      const isUnjoined = entrants.every(({ person }) => person.id === by.id);
      if (isUnjoined) return changed(cancel(tournament, by));
      return privately((ui) =>
        cancelQuestion(tournament, 'page' in action ? action.page : undefined, ui),
      );
    }
    case 'cancel-yes':
      return changed(cancel(tournament, by));
    case 'ask-remove':
    case 'remove':
      return remove(tournament, action, context);
    case 'begin': {
      if (phase !== 'starting') return stale;
      const openingSeed = tournament.isBalanced ? roll(OPENING_SEEDS) : undefined;
      return changed(begin({ ...tournament, openingSeed }, action.ratings, action.threadId, now));
    }
    case 'report': {
      const change = afterGame(tournament, action.number, action.report, now);
      return change ? changed(change) : stale;
    }
    default:
      return stale;
  }
}

/** This also checks in, and ends a pause. */
function join(tournament: Tournament, { by, now }: Context, isRemote: boolean): Step<Tournament> {
  const { phase, entrants, barred, results, pairings } = tournament;
  const own = seedOf(tournament, by.id);
  const entrant = entrants[own];
  if (entrant?.left === 'removed' || barred?.some(({ id }) => id === by.id))
    return refuse('tournament.removed');
  const isCheckedIn = isCheckingIn(tournament) || undefined;
  if (entrant && !entrant.isPaused && !entrant.left && (entrant.isCheckedIn || !isCheckedIn))
    return refuse('tournament.alreadyIn');
  const isOpen = phase === 'lobby' || (formatOf(tournament).isTimed && phase !== 'closing');
  if (!isOpen || entrant?.left) return refuse('tournament.tooLateToJoin');
  const limit = mostPlayersIn(tournament);
  if (!entrant && entrants.length >= limit) return refuse('tournament.full', { limit });
  // Or one could rule first, and join afterwards.
  const hasGivenUpPlace =
    [...results, ...pairings].some(({ ruling }) => ruling?.by.id === by.id) || undefined;
  const newcomer = { ...newEntrant(by, now), isCheckedIn, hasGivenUpPlace };
  const joined = entrant
    ? withEntrant(tournament, own, () => ({ isPaused: undefined, isCheckedIn }))
    : { ...tournament, entrants: [...entrants, newcomer] };
  // A lobby's own list shows the newest name.
  const isSilent = phase === 'lobby' && !entrant && !isRemote;
  return changed(advance(joined, now), isSilent ? undefined : text('tournament.joined'));
}

function stopPlaying(
  tournament: Tournament,
  { type }: Action,
  { by, now }: Context,
): Step<Tournament> {
  const own = seedOf(tournament, by.id);
  const { isTimed } = formatOf(tournament);
  if (tournament.phase === 'lobby')
    return own < 0
      ? refuse('tournament.notEntered')
      : changed(takeOut(tournament, own, 'withdrew', now));
  if (tournament.entrants[own]?.left === 'removed') return refuse('tournament.removed');
  if (!stillIn(tournament).some(({ id }) => id === by.id)) return refuse('tournament.notPlaying');
  if (isTimed && type !== 'withdraw') {
    const paused = withEntrant(tournament, own, () => ({ isPaused: true }));
    return changed(advance(paused, now), text('tournament.paused'));
  }
  if (type !== 'withdraw') return privately(withdrawQuestion);
  return changed(takeOut(tournament, own, 'withdrew', now), text('tournament.withdrew'));
}

function remove(
  tournament: Tournament,
  action: Action & { userId: string },
  { by, now }: Context,
): Step<Tournament> {
  const seed = seedOf(tournament, action.userId);
  const entrant = tournament.entrants[seed];
  const page = 'page' in action ? action.page : 0;
  if (!entrant || entrant.left) return privately((ui) => playersView(tournament, page, true, ui));
  // Or a removal would be a way out of one's own lost game.
  if (action.userId === by.id) {
    if (action.type === 'ask-remove') return privately(withdrawQuestion);
    return changed(takeOut(tournament, seed, 'withdrew', now), text('tournament.withdrew'));
  }
  const rivals = new Set(userIds(stillIn(tournament)));
  const isRival = tournament.phase !== 'lobby' && rivals.has(by.id) && rivals.has(action.userId);
  if (action.type === 'ask-remove')
    return privately((ui) => removeQuestion(entrant.person, isRival, page, ui));
  const marked = isRival
    ? withEntrant(tournament, seedOf(tournament, by.id), () => ({ hasGivenUpPlace: true }))
    : tournament;
  const answer = text('tournament.didRemove', { player: nameOf(entrant.person) });
  return changed(takeOut(marked, seed, 'removed', now), answer);
}
