import { todayIn } from '../../../base/calendar.ts';
import type { Services } from '../../../discord/command.ts';
import type { Interaction } from '../../../discord/interaction.ts';
import { calendarOf } from '../../../discord/zone.ts';
import { retryWhileStoreFails } from '../../../play/retry.ts';
import { dailyDice } from './index.ts';
import { startDailyDice } from './step.ts';

export async function openDailyDice(interaction: Interaction, services: Services): Promise<void> {
  const { store, play, idleSeconds } = services;
  const { arrivedAt, place, clicked } = interaction;
  const calendar = await retryWhileStoreFails(services, arrivedAt, () =>
    calendarOf(store, interaction),
  );
  await play.start(interaction, dailyDice, (context) => {
    const today = todayIn(calendar, context.now);
    const terms = { today, channelId: place.channelId, idleSeconds, isPrivate: !!clicked };
    return startDailyDice(context, terms);
  });
}
