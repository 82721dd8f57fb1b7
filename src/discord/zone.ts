import type { Calendar } from '../base/calendar.ts';
import { preferencesOf } from '../play/preferences.ts';
import type { Store } from '../store/store.ts';
import type { Interaction } from './interaction.ts';
import { settingsOf } from './server-settings.ts';

/** What days are counted by: the server's zone, or the person's own where there is no server. */
export function calendarOf(
  store: Store,
  { place, by }: Pick<Interaction, 'place' | 'by'>,
): Promise<Calendar> {
  return place.guildId ? settingsOf(store, place.guildId) : preferencesOf(store, by.id);
}
