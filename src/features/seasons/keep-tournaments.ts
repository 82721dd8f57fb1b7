import { UTC } from '../../base/zones.ts';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import type { Listener } from '../../play/listeners.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { keys } from '../../records/keys.ts';
import { podiumKind } from '../../records/podium.ts';
import { addTournament } from '../../records/season-points.ts';
import { TOURNAMENT } from '../tournaments/games.ts';
import type { Tournament } from '../tournaments/state.ts';
import { sheetKey, sheetKind, sheetOf } from './sheet.ts';

export function finishedTournamentIn(game: StoredGame | undefined): Tournament | undefined {
  const tournament = game?.kind === TOURNAMENT ? (game.state as Tournament) : undefined;
  return tournament?.phase === 'finished' ? tournament : undefined;
}

/** A finished tournament earns its season points, and goes into the hall of fame. */
export const keepTournaments: Listener = {
  async onEnded(transaction, game, now) {
    const [tournament, { guildId }] = [finishedTournamentIn(game), game.place];
    if (!tournament || !guildId) return undefined;
    const sheet = sheetOf(tournament, now);
    const finishers = sheet.standings.flatMap(({ person, place }) =>
      place === undefined ? [] : { person, place },
    );
    if (finishers.length === 0) return undefined;
    const [settings] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
    await addTournament(transaction, { guildId, finishers }, settings?.timezone ?? UTC, now);

    const steps = [1, 2, 3].flatMap((place) => {
      const people = finishers.filter((one) => one.place === place).map(({ person }) => person);
      return people.length > 0 ? { place, people } : [];
    });
    const { format, name } = tournament;
    transaction.put(sheetKind, sheetKey(guildId, game.id), sheet);
    transaction.put(podiumKind, keys.podium(guildId, game.id), {
      of: { tournamentId: game.id, format, name },
      endedAt: now,
      players: sheet.standings.length,
      steps,
    });
    return undefined;
  },
};
