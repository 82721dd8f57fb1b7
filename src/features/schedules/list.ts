import { type Interaction, mayRunEvents, Refusal } from '../../discord/interaction.ts';
import { newGame } from '../../play/stored-game.ts';
import { holderOfKey } from '../../play/unique-keys.ts';
import { formats } from '../tournaments/formats/index.ts';
import { TOURNAMENT } from '../tournaments/games.ts';
import { openLobby } from '../tournaments/lobby.ts';
import { planFrom } from '../tournaments/plan.ts';
import type { Desk } from './lobbies.ts';
import { type ScheduleServices, withTimetable } from './timetable.ts';
import { listView } from './view.ts';
import { viewerOf } from './viewer.ts';

/** It also brings back this channel's lobbies and standings, which may have been deleted. */
export async function listSchedules(
  interaction: Interaction,
  services: ScheduleServices,
): Promise<void> {
  const { id, by, place, settings, botLacks, reply } = interaction;
  if (!place.guildId || place.bot === 'absent') throw new Refusal('tournament.needsBot');
  const mayMend = !botLacks && (mayRunEvents(interaction) || settings.organisers === 'anyone');
  const timetable = await withTimetable(services, place.guildId, async (before, desk) => {
    if (!mayMend) return before;
    const here = before.schedules.filter((each) => each.place.channelId === place.channelId);
    const gameIds = new Set(here.map(({ lobby }) => lobby?.gameId));
    // This channel's tournaments are those that would stand in a new one's way.
    for (const { name: format } of formats) {
      const state = openLobby(planFrom({ format }, interaction, services), by, desk.now);
      const rival = newGame({ id, rules: desk.games.rulesOf(TOURNAMENT), place, state });
      gameIds.add(await holderOfKey(desk.transaction, rival));
    }
    for (const gameId of gameIds) if (gameId) await showAgain(desk, gameId);
    const schedules = before.schedules.map((each) =>
      here.includes(each) ? { ...each, isShutOut: undefined } : each,
    );
    return { ...before, schedules };
  });
  await reply.whisper(listView(timetable, viewerOf(interaction)));
}

async function showAgain({ transaction, games, now }: Desk, gameId: string): Promise<void> {
  const game = await transaction.unlessCorrupt(() => games.get(transaction, gameId));
  if (game)
    games.put(transaction, {
      ...game,
      chat: { ...game.chat, recheckAt: now, restores: undefined },
    });
}
