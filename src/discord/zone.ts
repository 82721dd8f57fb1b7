import type { Calendar } from '../base/calendar.ts';
import { UTC } from '../base/zones.ts';
import { preferencesOf } from '../play/preferences.ts';
import type { Store } from '../store/store.ts';
import type { Interaction } from './interaction.ts';
import { settingsOf } from './server-settings.ts';

type Whose = Pick<Interaction, 'place' | 'by'>;

/** How days are counted: as the server does, or as the person does where there is no server. */
export function calendarOf(store: Store, { place, by }: Whose): Promise<Calendar> {
  return place.guildId ? settingsOf(store, place.guildId) : preferencesOf(store, by.id);
}

export async function zoneOf(store: Store, whose: Whose): Promise<string> {
  return (await calendarOf(store, whose)).timezone ?? UTC;
}
