import { UTC } from '../base/zones.ts';
import { preferencesOf } from '../play/preferences.ts';
import type { Store } from '../store/store.ts';
import type { Interaction } from './interaction.ts';
import { settingsOf } from './server-settings.ts';

/** The zone that days are counted in: the server's, or the person's own where there is no server. */
export async function zoneOf(
  store: Store,
  { place, by }: Pick<Interaction, 'place' | 'by'>,
): Promise<string> {
  const { timezone = UTC } = place.guildId
    ? await settingsOf(store, place.guildId)
    : await preferencesOf(store, by.id);
  return timezone;
}
