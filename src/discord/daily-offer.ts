import { commandButtonId } from '../ui/button-id.ts';
import type { Button } from '../ui/screen.ts';
import type { Interaction } from './interaction.ts';

export const START_DAILY = 'daily';

/** A button that turns the daily post on in this channel, for a manager who could. */
export function dailyOffer(interaction: Interaction): Button | undefined {
  const { place, settings, mayManageServer, ui } = interaction;
  if (!place.guildId || place.parentId || place.bot || !mayManageServer || settings.announce)
    return undefined;
  return { id: commandButtonId('settings', START_DAILY), label: ui.t('daily.offer') };
}
