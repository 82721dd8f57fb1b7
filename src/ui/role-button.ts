import { commandButtonId } from './button-id.ts';
import type { Button } from './screen.ts';
import type { Translator } from './text.ts';

export const TOGGLE_ROLE = 'role';

/** With it, a member takes or drops the role that is pinged for events, or for open challenges. */
export function roleButton(purpose: 'event' | 'challenge', { t }: Translator): Button {
  return {
    id: commandButtonId('settings', TOGGLE_ROLE, purpose),
    label: t(`role.button.${purpose}`),
    emoji: '🔔',
  };
}
