import { lines } from '../../ui/markdown.ts';
import { note, type Screen } from '../../ui/screen.ts';
import type { Translator } from '../../ui/text.ts';
import { type Bulletin, MAX_UNJOINED } from './schedule.ts';
import { dateAndTime, nameOfPlan, scheduleButtonId } from './words.ts';

/** What a channel is told when a night does not take place. It pings nobody. */
export function bulletinView(
  { id, type, plan, nights, nextAt }: Pick<Bulletin, 'id' | 'type' | 'plan' | 'nights' | 'nextAt'>,
  { t }: Translator,
): Screen {
  const name = nameOfPlan(plan);
  if (type === 'paused') {
    return note(t('schedule.paused', { name, limit: MAX_UNJOINED }), [
      { id: scheduleButtonId('revive', id), label: t('schedule.button.resume'), style: 'primary' },
    ]);
  }
  const [when, last] = [dateAndTime(nights[0] ?? 0), dateAndTime(nights.at(-1) ?? 0)];
  const missed =
    nights.length > 1
      ? t('schedule.missedMany', { name, when, last })
      : t('schedule.missed', { name, when });
  return note(
    lines(
      type === 'skipped' ? t('schedule.skipped', { name, when }) : missed,
      nextAt !== undefined && t('schedule.next', { when: dateAndTime(nextAt) }),
    ),
  );
}
