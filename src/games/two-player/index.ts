import { z } from 'zod';
import {
  type Context,
  type Game,
  next,
  refuse,
  type Step,
  type ViewContext,
} from '../../play/game.ts';
import type { Tally } from '../../records/results.ts';
import type { Sprite } from '../../ui/screen.ts';
import { type Text, text } from '../../ui/text.ts';
import { ANSWERS, type Answer, answerChallenge } from './answer.ts';
import { challengeAfter, pairKey, turnabout } from './challenge.ts';
import { challengeView } from './challenge-view.ts';
import {
  abandon,
  RESIGNING,
  type Resigning,
  reminderOf,
  resign,
  runOutOfTime,
  stepToResign,
} from './match.ts';
import { type BoardView, matchView, NEXT_LEVEL } from './match-view.ts';
import { challengeAgain, withNextGame } from './next-game.ts';
import {
  callAfter,
  deadlineOfChallenge,
  isOpen,
  lapse,
  lapseReminder,
  pair,
} from './open-challenge.ts';
import { reportOf } from './report.ts';
import { resultsOf } from './results.ts';
import {
  type BoardGame,
  type Challenge,
  challengeSchema,
  dueAt,
  isOver,
  type Match,
  playerToMove,
} from './state.ts';
import { status, summary } from './words.ts';

/** What is one game's own. Its match may have more fields than `Match`, if they are optional. */
export interface TwoPlayerRules<Action> extends BoardGame {
  readonly brief: Text;
  readonly help: Text;
  readonly sprites: readonly Sprite[];
  readonly computerTally?: Tally;
  /** Throws unless the stored value is a valid match. */
  checkMatch(stored: unknown): void;
  parseAction(words: readonly string[]): Action | undefined;
  step(match: Match, action: Action, context: Context): Step<Match>;
  view(match: Match, ui: ViewContext): BoardView;
  thinksAt?(match: Match): number | undefined;
}

export type TwoPlayerAction<Action> =
  { readonly answer: Answer } | { readonly resigning: Resigning } | { readonly own: Action };

const phaseSchema = z.object({ phase: z.enum(['challenge', 'match']) });

/** Adds all that turn-based games for two share: challenges, clocks, resigning, rematches, ratings. */
export function twoPlayerGame<Action>(
  rules: TwoPlayerRules<Action>,
): Game<Challenge | Match, TwoPlayerAction<Action>> {
  return {
    kind: rules.kind,
    checkState(stored) {
      if (phaseSchema.parse(stored).phase === 'match') rules.checkMatch(stored);
      else challengeSchema.parse(stored);
    },
    step(state, action, context) {
      if ('answer' in action) return answerChallenge(rules, state, action.answer, context);
      if (state.phase !== 'match') return refuse('trouble.unknownButton');
      const step =
        'own' in action
          ? rules.step(state, action.own, context)
          : stepToResign(rules, state, action.resigning, context);
      return step.type === 'next' ? withNextGame(rules, step, context.now) : step;
    },

    clock: {
      deadline(state) {
        if (isOver(rules, state)) return undefined;
        return state.phase === 'match' ? dueAt(state) : deadlineOfChallenge(state);
      },
      restart: (state, now) => ({ ...state, since: now }),
      bankRunsSince: (state) =>
        state.phase === 'match' && state.isBlitz && !isOver(rules, state) ? state.since : undefined,
      timeOut: (state, now, isUnchecked) =>
        state.phase === 'match'
          ? withNextGame(rules, { state: runOutOfTime(state, now, isUnchecked) }, now)
          : lapse(state, now),
      abandon: (state) => (state.phase === 'match' ? abandon(state) : undefined),
    },
    people: {
      players: (state) => (state.phase === 'match' ? [state.red, state.black] : [state.host]),
      waitsFor(state) {
        if (state.phase === 'match') return [playerToMove(state)];
        return state.guest ? [state.guest] : [];
      },
      quit: (state, userId, now) => ({
        state:
          state.phase === 'match'
            ? // No game of their match follows.
              { ...resign(state, state.red.id === userId ? 'red' : 'black'), games: undefined }
            : { ...state, closed: 'cancelled', since: now },
      }),
      map: (state, replace) =>
        state.phase === 'match'
          ? { ...state, red: replace(state.red), black: replace(state.black) }
          : { ...state, host: replace(state.host), guest: state.guest && replace(state.guest) },
    },
    results: resultsOf(rules, rules.computerTally),
    chat: {
      command: rules.kind,
      title: text(rules.words.title),
      brief: rules.brief,
      help: rules.help,
      sprites: rules.sprites,
      summary,
      status: (state) => status(rules, state),
      view: (state, ui) =>
        state.phase === 'match'
          ? matchView(rules, state, rules.view(state, ui), ui)
          : challengeView(rules, state, ui),
      parseAction(words) {
        const answer = ANSWERS.find((verb) => verb === words[0]);
        if (answer) return { answer };
        const resigning = RESIGNING.find((verb) => verb === words[0]);
        if (resigning) return { resigning };
        const own = rules.parseAction(words);
        return own === undefined ? undefined : { own };
      },
      reminder: (state) =>
        state.phase === 'match' ? reminderOf(rules, state) : lapseReminder(rules, state),
    },
    upgrade(from, state) {
      const { tournamentUrl: url, ...rest } = state as { tournamentUrl?: string };
      return { state: from === 2 && url ? { ...rest, tournament: { url } } : state };
    },
    rematch: (state, context, [kind]) => challengeAgain(rules, state, kind === NEXT_LEVEL, context),
    isPrivate: ({ isPrivate }) => isPrivate === true,
    matchmaking: { isOpen, pair },
    turnabout,
    thinksAt: (state) => (state.phase === 'match' ? rules.thinksAt?.(state) : undefined),
    report: (state) => (state.phase === 'match' ? reportOf(rules, state) : undefined),
    unique: {
      // The game that last pinged the role holds a key for the whole server.
      key: (state) => (state.calledAt === undefined ? pairKey(state) : 'role'),
      onConflict: (earlier, wanted, now) =>
        isOpen(wanted)
          ? next(callAfter(earlier, wanted, now))
          : challengeAfter(earlier, wanted, now),
    },
  };
}
