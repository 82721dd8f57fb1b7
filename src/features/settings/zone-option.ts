import { clockIn, dayIn, momentIn, nameOfZone } from '../../base/zones.ts';
import type { Option } from '../../discord/command.ts';
import { Refusal } from '../../discord/interaction.ts';
import { escapeText } from '../../ui/markdown.ts';
import { listed, type MessageKey, type Translator } from '../../ui/text.ts';
import { findZones } from './find-zone.ts';

/** As many as a phone shows. Each zone that is shown also stays in memory. */
const MOST_SUGGESTED = 10;
const MOST_IN_REFUSAL = 4;
const LONGEST_ZONE = 60;

export function zoneOption(description: MessageKey): Option & { type: 'text' } {
  return {
    type: 'text',
    description,
    maxLength: LONGEST_ZONE,
    suggest: (typed, { ui: { language } }, { time }) =>
      findZones(typed, language)
        .zones.slice(0, MOST_SUGGESTED)
        .map((zone) => ({
          name: `${nameOfZone(zone)} · ${clockIn(zone, time.now(), language)}`,
          value: nameOfZone(zone),
        })),
  };
}

/** The one zone that is meant, or a refusal that says why there is none. */
export function readZone(written: string, { language }: Translator, now: number): string {
  const { zones, isWhole } = findZones(written, language);
  const [first] = zones;
  const typed = escapeText(written);
  if (!first || !/[\p{L}\p{N}]/u.test(written)) throw new Refusal('zone.unknown', { typed });
  if (isWhole && zones.every((zone) => keepsTimeWith(zone, first, now))) return first;
  const names = zones.slice(0, MOST_IN_REFUSAL).map((zone) => `\`${nameOfZone(zone)}\``);
  throw new Refusal(isWhole ? 'zone.ambiguous' : 'zone.partial', {
    typed,
    zones: listed(names, 'or'),
  });
}

/** All through the coming year, as both of Germany's zones do. */
function keepsTimeWith(zone: string, other: string, now: number): boolean {
  const days = Array.from({ length: 26 }, (_, fortnight) => dayIn(other, now) + fortnight * 14);
  return zone === other || days.every((day) => momentIn(zone, day) === momentIn(other, day));
}

/** With its time now, so that a wrong one is plain to see. */
export function zoneLine(zone: string, { t, language }: Translator, now: number): string {
  const name = escapeText(nameOfZone(zone));
  return t('zone.line', { zone: name, time: clockIn(zone, now, language) });
}
