import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Screen } from '../../../ui/screen.ts';
import { dailyPuzzle, practicePuzzle } from './bank.ts';
import { dailyNumber, dayOfDaily, oldestPlayableDay } from './numbers.ts';
import { slotForEarlier, withDaily, withEarlier, withPractice } from './state.ts';
import type { Theme } from './themes.ts';
import { Visit } from './visit.ts';

export async function openPuzzle(
  interaction: Interaction,
  { number, theme }: { number?: number; theme?: Theme },
  services: Services,
): Promise<void> {
  if (theme && number !== undefined) throw new Refusal('puzzle.numberOrTheme');
  const visit = await Visit.begin(interaction, services);
  const day = number === undefined ? visit.today.day : dayOfDaily(number);
  await interaction.reply.whisper(
    await (theme ? openPractice(visit, theme) : openDaily(visit, day)),
  );
}

/** That day's puzzle, as far as this person has got with it. */
export async function openDaily(visit: Visit, day: number): Promise<Screen> {
  const { day: today } = visit.today;
  const puzzle = dailyPuzzle(day);
  if (day === today)
    return visit.screenOf(await visit.update((before) => withDaily(before, puzzle, day)), 'daily');
  const oldest = oldestPlayableDay(today);
  if (day > today || day < oldest)
    throw new Refusal('puzzle.noSuchNumber', {
      first: dailyNumber(oldest),
      last: dailyNumber(today),
    });
  const puzzler = await visit.update((before) => withEarlier(before, puzzle, day));
  return visit.screenOf(puzzler, slotForEarlier(puzzler, day));
}

/** A new one, unless they have one of that sort in hand. */
export async function openPractice(visit: Visit, theme?: Theme): Promise<Screen> {
  const slot = theme ? 'themed' : 'practice';
  const puzzler = await visit.update((before) => {
    const { [slot]: attempt, rating, recent } = before;
    if (attempt && !attempt.isSolved && attempt.theme === theme) return before;
    const puzzle = practicePuzzle(rating.rating, recent, visit.services.roll, theme);
    return withPractice(before, puzzle, theme);
  });
  return visit.screenOf(puzzler, slot);
}
