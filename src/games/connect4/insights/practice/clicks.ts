import type { PageLinks } from '../../../../discord/boards/page-offer.ts';
import type { Services } from '../../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../../discord/interaction.ts';
import { bucketAt, scopeOf } from '../../../../play/place.ts';
import { retryWhileStoreFails } from '../../../../play/retry.ts';
import { transact } from '../../../../store/transaction.ts';
import { wholeNumber } from '../../../../ui/button-id.ts';
import { nameOf } from '../../../../ui/person.ts';
import type { Screen } from '../../../../ui/screen.ts';
import { type Unfinished, whyWithheld } from '../../analysis/spoilers.ts';
import { unfinishedOf } from '../../analysis/stored.ts';
import { COLUMNS, isFull, positionAfter } from '../../rules.ts';
import { openPlayer } from '../open.ts';
import { type JudgedGame, judgedGames } from '../state.ts';
import { practiceKey, practiceKind } from '../stored.ts';
import {
  afterGuess,
  afterShowing,
  type Exercise,
  exercisesIn,
  exercisesLeft,
  NO_PRACTICE,
  type Practice,
  serve,
} from './state.ts';
import { allLearntView, practiceView } from './view.ts';

export type PracticeServices = Services & { readonly pages?: PageLinks };

const VERBS = ['practise', 'drop', 'answer', 'next'];

/** No button names a player or a position, so people only ever practise their own stored mistakes. */
export async function onPracticeClick(
  interaction: Interaction,
  words: readonly string[],
  services: PracticeServices,
): Promise<void> {
  if (!VERBS.includes(words[0] ?? '')) throw new Refusal('trouble.unknownButton');
  const { by, place, arrivedAt, reply } = interaction;
  const scope = scopeOf(place);
  const screen = await retryWhileStoreFails(services, arrivedAt, async () => {
    const unfinished = await unfinishedOf(by.id, services);
    return transact(services.store, bucketAt(place), async (transaction) => {
      const player = await openPlayer(transaction, scope, by.id);
      if (player.games.length === 0) throw new Refusal('history.none', { player: nameOf(by) });
      const games = judgedGames(player.games, player.insights);
      const before = player.practice ?? NO_PRACTICE;
      const after = step(before, words, games, unfinished, services.time.now());
      if (after !== before) transaction.put(practiceKind, practiceKey(scope, by.id), after);
      return show(after, games, interaction, services);
    });
  });
  await reply.update(screen);
}

/** A repeated click changes nothing more. It refuses to touch a position that would be a spoiler. */
function step(
  practice: Practice,
  [verb, number, guess]: readonly string[],
  games: readonly JudgedGame[],
  unfinished: Unfinished,
  now: number,
): Practice {
  const { attempt } = practice;
  const exercise = exerciseOf(practice, games);
  const withheld = exercise && whyWithheld(exercise.position, unfinished);
  const isCurrent = practice.served === wholeNumber(number);
  const isOver = attempt?.answer !== undefined;
  const wantsAnother =
    verb === 'practise' ? isOver || withheld : verb === 'next' && isCurrent && isOver;
  if (!exercise || wantsAnother) return withNext(practice, games, unfinished);
  if (withheld) throw new Refusal(withheld);
  if (!isCurrent) return practice;
  if (verb === 'answer') return afterShowing(practice, exercise);
  const column = wholeNumber(guess, 1, COLUMNS);
  const isLegal = column !== undefined && !isFull(positionAfter(exercise.position), column);
  return isLegal ? afterGuess(practice, exercise, column, now) : practice;
}

function withNext(
  practice: Practice,
  games: readonly JudgedGame[],
  unfinished: Unfinished,
): Practice {
  const left = exercisesLeft(games, practice);
  const next = left.find(({ position }) => !whyWithheld(position, unfinished));
  if (next) return serve(practice, next, games);
  const withheld = left[0] && whyWithheld(left[0].position, unfinished);
  if (withheld) throw new Refusal(withheld);
  return practice.attempt ? { ...practice, attempt: undefined } : practice;
}

/** Undefined once its game has left the history. */
function exerciseOf({ attempt }: Practice, games: readonly JudgedGame[]): Exercise | undefined {
  return exercisesIn(games).find(({ position }) => position === attempt?.position);
}

function show(
  practice: Practice,
  games: readonly JudgedGame[],
  { by, ui }: Interaction,
  { pages }: PracticeServices,
): Screen {
  const [{ attempt }, exercise] = [practice, exerciseOf(practice, games)];
  if (!attempt || !exercise) return allLearntView(by.id, ui);
  const left = exercisesLeft(games, practice).length;
  const { game, position } = exercise;
  const analysisUrl = pages?.linkToAnalysis(game.moves, position.length, ui.language);
  const number = practice.served;
  return practiceView({ playerId: by.id, exercise, attempt, number, left, analysisUrl }, ui);
}
