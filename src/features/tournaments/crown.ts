import type { Listener } from '../../play/listeners.ts';
import { userIds } from '../../ui/person.ts';
import { crownChampions } from '../roles/champions.ts';
import { TOURNAMENT } from './games.ts';
import { championsOf } from './lifecycle.ts';
import type { Tournament } from './state.ts';

/** Moves the champion's role. Where anyone may open a tournament, theirs cannot win it. */
export const crownWinners: Listener = {
  async onEnded(transaction, { kind, state, place: { guildId } }, now) {
    if (kind !== TOURNAMENT || !guildId) return undefined;
    const tournament = state as Tournament;
    const champions = userIds(championsOf(tournament));
    if (tournament.isOfficial && champions.length > 0)
      await crownChampions(transaction, guildId, champions, now);
    return undefined;
  },
};
