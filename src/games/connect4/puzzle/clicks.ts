import { dayOf } from '../../../base/days.ts';
import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import { share } from '../../../discord/share.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
import { retryWhileStoreFails } from '../../../play/retry.ts';
import { trackServer } from '../../../scheduler/jobs/servers.ts';
import { transact } from '../../../store/transaction.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { COLUMNS, isFull, positionAfter } from '../rules.ts';
import type { EngineClient } from '../worker/client.ts';
import { dailyPuzzle, practicePuzzle } from './bank.ts';
import {
  type Attempt,
  afterMove,
  movesLeft,
  newPuzzler,
  type Puzzler,
  type Slot,
  tryingAgain,
  withPuzzle,
} from './state.ts';
import { puzzlerKey, puzzlerKind } from './stored.ts';
import type { Verdict } from './verdict.ts';
import { puzzleView, sharedView } from './view.ts';

type PuzzleServices = Services & { readonly engine: EngineClient };

/** Today's puzzle, as far as this person has got with it. */
export async function openDailyPuzzle(interaction: Interaction, services: Services): Promise<void> {
  const day = dayOf(services.time.now());
  const puzzler = await update(interaction, services, (before) =>
    before.daily?.day === day ? before : withPuzzle(before, dailyPuzzle(day), day),
  );
  await interaction.reply.whisper(show(puzzler, 'daily', interaction, services));
}

export async function onPuzzleClick(
  interaction: Interaction,
  [verb, slotWord, ...numbers]: readonly string[],
  services: PuzzleServices,
): Promise<void> {
  if (verb === 'open') return openDailyPuzzle(interaction, services);
  if (verb === 'share') return shareDaily(interaction, wholeNumber(numbers[0]), services);
  const slot = slotWord === 'daily' ? 'daily' : 'practice';
  const column = verb === 'drop' ? wholeNumber(numbers[3], 1, COLUMNS) : undefined;
  // Judged first, so that no commit waits for the engine.
  const verdict =
    column && (await judge((await read(interaction, services))[slot], numbers, column, services));
  const puzzler = await update(interaction, services, (before) => {
    const attempt = before[slot];
    if (verb === 'another')
      return attempt && !attempt.isSolved ? before : withPractice(before, services);
    if (!attempt || !isCurrentView(attempt, numbers)) return before;
    if (verb === 'again') return { ...before, [slot]: tryingAgain(attempt) };
    return verdict && isOpen(attempt) ? afterMove(before, slot, attempt, column, verdict) : before;
  });
  await interaction.reply.update(show(puzzler, slot, interaction, services));
}

/** Undefined if the click is no move. */
async function judge(
  attempt: Attempt | undefined,
  numbers: readonly string[],
  column: number,
  { engine }: PuzzleServices,
): Promise<Verdict | undefined> {
  if (!attempt || !isCurrentView(attempt, numbers) || !isOpen(attempt)) return undefined;
  const moves = attempt.start + attempt.played;
  if (isFull(positionAfter(moves), column)) return undefined;
  return engine.judgePuzzleMove(moves, column, movesLeft(attempt));
}

function isOpen({ wrong, isSolved }: Attempt): boolean {
  return !wrong && !isSolved;
}

function withPractice(puzzler: Puzzler, { roll }: Services): Puzzler {
  return withPuzzle(puzzler, practicePuzzle(puzzler.rating.rating, puzzler.recent, roll));
}

/** A button carries its puzzle, and the moves and tries that had been made when it was drawn. */
function isCurrentView(attempt: Attempt, numbers: readonly string[]): boolean {
  const [id, played, tries] = numbers.map(Number);
  return attempt.id === id && attempt.played.length === played && attempt.tries === tries;
}

/** Only today's, since the post invites others to try it. */
async function shareDaily(
  interaction: Interaction,
  puzzleId: number | undefined,
  services: Services,
): Promise<void> {
  const { by, place, publicUi } = interaction;
  const puzzler = await read(interaction, services);
  const { daily } = puzzler;
  if (!daily?.isSolved || daily.id !== puzzleId || daily.day !== dayOf(services.time.now()))
    throw new Refusal('puzzle.gone');
  const shareable = {
    kind: puzzlerKind,
    key: puzzlerKey(scopeOf(place), by.id),
    sharerIn: (stored: Puzzler) => stored.daily?.sharedBy,
    withSharer: (stored: Puzzler, sharedBy?: string) =>
      stored.daily?.id === puzzleId ? { ...stored, daily: { ...stored.daily, sharedBy } } : stored,
  };
  const screen = sharedView(nameOf(by), puzzler, daily, publicUi);
  if (!(await share(services.store, interaction, shareable, screen)))
    throw new Refusal('puzzle.alreadyShared');
}

function read(interaction: Interaction, services: Services): Promise<Puzzler> {
  return update(interaction, services, (before) => before);
}

/** `change` may be called again on its own result, and must then leave it as it is. */
function update(
  { by, place, arrivedAt }: Interaction,
  services: Services,
  change: (before: Puzzler) => Puzzler,
): Promise<Puzzler> {
  const key = puzzlerKey(scopeOf(place), by.id);
  return retryWhileStoreFails(services, arrivedAt, () =>
    transact(services.store, bucketAt(place), async (transaction) => {
      const before = (await transaction.get(puzzlerKind, key)) ?? newPuzzler(by.name);
      const after = change(before);
      if (after === before) return before;
      transaction.put(puzzlerKind, key, { ...after, name: by.name });
      await trackServer(transaction, place, services.time.now());
      return after;
    }),
  );
}

function show(puzzler: Puzzler, slot: Slot, { ui }: Interaction, { time }: Services): Screen {
  const attempt = puzzler[slot];
  if (!attempt) throw new Refusal('puzzle.gone');
  return puzzleView(puzzler, slot, attempt, ui, dayOf(time.now()));
}
