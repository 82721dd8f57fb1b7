import { dayOf } from '../../../days.ts';
import type { Services } from '../../../discord/command.ts';
import { trackServer } from '../../../jobs/servers.ts';
import { type Interaction, Refusal } from '../../../play/interaction.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
import { transact } from '../../../store/transaction.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import type { EngineClient } from '../engine/client.ts';
import { dailyPuzzle, practicePuzzle } from '../engine/puzzles.ts';
import { COLUMNS, isFull, positionAfter } from '../rules.ts';
import { puzzlerKey, puzzlerKind } from './record.ts';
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
import { puzzleView, sharedView } from './view.ts';

type PuzzleServices = Services & { readonly engine: EngineClient };

/** Today's puzzle, as far as this person has got with it. */
export async function openDailyPuzzle(interaction: Interaction, services: Services): Promise<void> {
  const day = dayOf(services.clock.now());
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
  if (verb === 'share') return share(interaction, wholeNumber(numbers[0]), services);
  const slot = slotWord === 'daily' ? 'daily' : 'practice';
  const puzzler = await update(interaction, services, async (before) => {
    const attempt = before[slot];
    if (verb === 'another')
      return attempt && !attempt.isSolved ? before : withPractice(before, services);
    if (!attempt || !isCurrentView(attempt, numbers)) return before;
    if (verb === 'again') return { ...before, [slot]: tryingAgain(attempt) };

    const moves = attempt.start + attempt.played;
    const column = wholeNumber(numbers[3], 1, COLUMNS);
    const isOpen = !attempt.wrong && !attempt.isSolved;
    if (!column || !isOpen || isFull(positionAfter(moves), column)) return before;
    const verdict = await services.engine.judgePuzzleMove(moves, column, movesLeft(attempt));
    return afterMove(before, slot, attempt, column, verdict);
  });
  await interaction.reply.update(show(puzzler, slot, interaction, services));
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
async function share(
  interaction: Interaction,
  puzzleId: number | undefined,
  services: Services,
): Promise<void> {
  const { id, by, reply, publicUi } = interaction;
  const today = dayOf(services.clock.now());
  const isShareable = (attempt: Attempt): boolean =>
    attempt.isSolved === true && attempt.id === puzzleId && attempt.day === today;
  const swapSharer = (from?: string, to?: string): Promise<Puzzler> =>
    update(interaction, services, (before) =>
      before.daily && isShareable(before.daily) && before.daily.sharedBy === from
        ? { ...before, daily: { ...before.daily, sharedBy: to } }
        : before,
    );
  const puzzler = await swapSharer(undefined, id);
  if (!puzzler.daily || !isShareable(puzzler.daily)) throw new Refusal('puzzle.gone');
  if (puzzler.daily.sharedBy !== id) throw new Refusal('puzzle.alreadyShared');
  const { status } = await reply.post(sharedView(nameOf(by), puzzler, puzzler.daily, publicUi));
  if (status !== 'shown') await swapSharer(id, undefined);
}

function update(
  { by, place }: Interaction,
  { store, clock }: Services,
  change: (before: Puzzler) => Puzzler | Promise<Puzzler>,
): Promise<Puzzler> {
  const key = puzzlerKey(scopeOf(place), by.id);
  return transact(store, bucketAt(place), async (transaction) => {
    const before = (await transaction.get(puzzlerKind, key)) ?? newPuzzler(by.name);
    const after = await change(before);
    if (after === before) return before;
    transaction.put(puzzlerKind, key, { ...after, name: by.name });
    await trackServer(transaction, place, clock.now());
    return after;
  });
}

function show(puzzler: Puzzler, slot: Slot, { ui }: Interaction, { clock }: Services): Screen {
  const attempt = puzzler[slot];
  if (!attempt) throw new Refusal('puzzle.gone');
  return puzzleView(puzzler, slot, attempt, ui, dayOf(clock.now()));
}
