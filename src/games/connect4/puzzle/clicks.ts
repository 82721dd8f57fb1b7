import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { share } from '../../../discord/share.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { COLUMNS, isFull, positionAfter } from '../rules.ts';
import type { EngineClient } from '../worker/client.ts';
import { openDaily, openPractice } from './open.ts';
import { startReminders, stopRemindersFromDm, withoutReminders } from './reminder/clicks.ts';
import { withReminderPlanned } from './reminder/plan.ts';
import { countSolve } from './results/stored.ts';
import { sharedView } from './shared-view.ts';
import {
  type Attempt,
  afterMove,
  movesLeft,
  type Puzzler,
  SLOTS,
  type Slot,
  tryingAgain,
} from './state.ts';
import { puzzlerKind } from './stored.ts';
import { themeNamed } from './themes.ts';
import { Visit } from './visit.ts';

export function expectedFor([verb]: readonly string[]): Expected {
  return verb === 'share' ? 'post' : verb === 'open' ? 'whisper' : 'update';
}

export async function onPuzzleClick(
  interaction: Interaction,
  words: readonly string[],
  services: Services & { readonly engine: EngineClient },
): Promise<void> {
  const [verb, subject, puzzleId] = words;
  if (verb === 'stop' && subject) return stopRemindersFromDm(interaction, subject, services);
  const visit = await Visit.begin(interaction, services);
  if (verb === 'share') return shareDaily(visit, wholeNumber(puzzleId));
  const screen = await screenAfter(visit, words, services.engine);
  await (verb === 'open' ? interaction.reply.whisper(screen) : interaction.reply.update(screen));
}

async function screenAfter(
  visit: Visit,
  [verb, subject, ...numbers]: readonly string[],
  engine: EngineClient,
): Promise<Screen> {
  const { day: today } = visit.today;
  const slot = SLOTS.find((each) => each === subject) ?? 'practice';
  switch (verb) {
    case 'open':
    case 'earlier':
      // In a DM, whoever shared it may be a day ahead.
      return openDaily(visit, Math.min(wholeNumber(subject) ?? today, today));
    case 'another':
      return openPractice(visit, themeNamed(subject));
    case 'remind':
      return visit.screenOf(await startReminders(visit), 'daily');
    case 'stop':
      return visit.screenOf(await visit.update(withoutReminders), 'daily');
    case 'again':
      return visit.screenOf(await tryAgain(visit, slot, numbers), slot);
    case 'drop':
      return visit.screenOf(await drop(visit, slot, numbers, engine), slot);
    default:
      throw new Refusal('puzzle.gone');
  }
}

function tryAgain(visit: Visit, slot: Slot, numbers: readonly string[]): Promise<Puzzler> {
  return visit.update((before) => {
    const attempt = before[slot];
    return isShownBy(numbers, attempt) ? { ...before, [slot]: tryingAgain(attempt) } : before;
  });
}

async function drop(
  visit: Visit,
  slot: Slot,
  numbers: readonly string[],
  engine: EngineClient,
): Promise<Puzzler> {
  const isOpen = (attempt?: Attempt): attempt is Attempt =>
    isShownBy(numbers, attempt) && !attempt.wrong && !attempt.isSolved;
  const seen = await visit.read();
  const [attempt, column] = [seen[slot], wholeNumber(numbers[3], 1, COLUMNS)];
  if (!column || !isOpen(attempt)) return seen;
  const moves = attempt.start + attempt.played;
  if (isFull(positionAfter(moves), column)) return seen;
  // Judged first, so that no commit waits for the engine.
  const verdict = await engine.judgePuzzleMove(moves, column, movesLeft(attempt));

  const { interaction, services, calendar, today } = visit;
  const { by: player, place } = interaction;
  return visit.update((before, transaction) => {
    if (!isOpen(before[slot])) return before;
    const after = afterMove(before, slot, column, verdict, today);
    if (slot !== 'daily' || verdict.type !== 'solved') return after;
    const [{ guildId }, now] = [place, services.time.now()];
    const solver = withReminderPlanned(after, calendar, now);
    return guildId ? countSolve(transaction, solver, { guildId, player, calendar, now }) : solver;
  });
}

/** A button carries its puzzle, and the moves and tries that had been made when it was drawn. */
function isShownBy(numbers: readonly string[], attempt: Attempt | undefined): attempt is Attempt {
  const [id, played, tries] = numbers.map(Number);
  return (
    !!attempt && attempt.id === id && attempt.played.length === played && attempt.tries === tries
  );
}

/** Only today's, since the post invites others to try it. */
async function shareDaily(visit: Visit, puzzleId: number | undefined): Promise<void> {
  const { interaction, services, today, key } = visit;
  const { daily, streak } = await visit.read();
  if (!daily?.isSolved || daily.id !== puzzleId || daily.day !== today.day)
    throw new Refusal('puzzle.gone');
  const shareable = {
    kind: puzzlerKind,
    key,
    sharerIn: (stored: Puzzler) => stored.daily?.sharedBy,
    withSharer: (stored: Puzzler, sharedBy?: string) =>
      stored.daily?.id === puzzleId ? { ...stored, daily: { ...stored.daily, sharedBy } } : stored,
  };
  const result = { player: nameOf(interaction.by), day: today.day, attempt: daily, streak };
  if (
    !(await share(services.store, interaction, shareable, sharedView(result, interaction.publicUi)))
  )
    throw new Refusal('puzzle.alreadyShared');
}
