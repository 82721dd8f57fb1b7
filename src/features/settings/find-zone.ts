// Finds the time zones that someone may mean by what they typed.

import { dayIn, UTC } from '../../base/zones.ts';
import { NICKNAMES, RENAMED, WELL_KNOWN } from './zone-names.ts';

const OFFSET = /^(?:utc|gmt)?([+-]?)(\d{1,2})(?:[:.,h]?(\d\d)|[.,](5))?h?$/;
const OFFSET_MINUTES = { least: -12 * 60, most: 14 * 60 } as const;
/** As in UTC+5.5 and UTC+5.75. */
const FRACTIONS: Readonly<Record<string, number>> = { 5: 30, 50: 30, 75: 45 };
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');

export interface Found {
  /** The zones that go by just that name, or else those whose name has it. The likeliest is first. */
  readonly zones: readonly string[];
  readonly isWhole: boolean;
}

/** It reads a zone's name, a city, an abbreviation, an offset, or a country in English or `language`. */
export function findZones(typed: string, language: string): Found {
  const offsets = offsetsIn(typed);
  if (offsets) return { zones: offsets, isWhole: true };
  const wanted = simplified(typed);
  const named = namedZones(language);
  const zonesWhose = (fits: (name: string) => boolean): string[] =>
    named.filter(({ names }) => names.some(fits)).map(({ zone }) => zone);
  const whole = zonesWhose((name) => name === wanted);
  if (whole.length > 0) return { zones: whole, isWhole: true };
  const unlisted = typed.trim();
  if (isZone(unlisted)) return { zones: [unlisted], isWhole: true };
  const begun = zonesWhose((name) => name.startsWith(wanted));
  const within = zonesWhose((name) => ` ${name}`.includes(` ${wanted}`));
  return { zones: [...new Set([...begun, ...within])], isWhole: false };
}

/** Undefined if it is no offset. Without a sign it could be either. */
function offsetsIn(typed: string): string[] | undefined {
  const plain = typed.normalize('NFKC').toLowerCase().replace(/\s/g, '').replace(/[−–—]/, '-');
  if (/^(etc\/)?(utc|gmt)$/.test(plain)) return [UTC];
  const [, sign, hours, digits, half] = OFFSET.exec(plain) ?? [];
  if (hours === undefined) return undefined;
  const minutes = (/[.,]/.test(plain) && FRACTIONS[digits ?? half ?? '']) || Number(digits ?? 0);
  const total = Number(hours) * 60 + minutes;
  if (total === 0) return [UTC];
  if (minutes % 15 !== 0 || minutes >= 60) return [];
  const clock = [hours, minutes].map((part) => `${part}`.padStart(2, '0')).join(':');
  return (sign ? [sign] : ['+', '-'])
    .filter((each) =>
      each === '+' ? total <= OFFSET_MINUTES.most : -total >= OFFSET_MINUTES.least,
    )
    .map((each) => each + clock);
}

/** Node takes more names than it lists, such as `US/Eastern`. */
function isZone(name: string): boolean {
  try {
    return /^[a-z]+\/[\w/+-]+$/i.test(name) && Number.isFinite(dayIn(name, 0));
  } catch {
    return false;
  }
}

function simplified(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’.]/g, '')
    .replace(/ı/g, 'i')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

interface NamedZone {
  readonly zone: string;
  readonly names: readonly string[];
}

/** Someone who is typing asks with every key, so the last language's list is kept. */
let latest: { language: string; zones: NamedZone[] } | undefined;

function namedZones(language: string): NamedZone[] {
  if (latest?.language === language) return latest.zones;
  const countries = countriesByZone(language);
  const rank = ({ zone }: NamedZone): number =>
    WELL_KNOWN.includes(zone) ? WELL_KNOWN.indexOf(zone) : WELL_KNOWN.length;
  const zones = Intl.supportedValuesOf('timeZone').map((listed) => {
    const zone = RENAMED[listed] ?? listed;
    const own = [zone, listed].flatMap((name) => [name, name.slice(name.lastIndexOf('/') + 1)]);
    const names = [...own, ...(NICKNAMES[zone] ?? []), ...(countries.get(zone) ?? [])];
    return { zone, names: [...new Set(names.map(simplified))] };
  });
  latest = { language, zones: zones.sort((a, b) => rank(a) - rank(b)) };
  return zones;
}

/** Node 20 has a property where later ones have a method. */
type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

function countriesByZone(language: string): Map<string, string[]> {
  const namers = [...new Set([language, 'en'])].map(
    (each) => new Intl.DisplayNames(each, { type: 'region', fallback: 'none' }),
  );
  const countries = new Map<string, string[]>();
  for (const region of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const names = namers.flatMap((namer) => namer.of(region) ?? []);
    if (names.length === 0) continue;
    const locale: LocaleWithZones = new Intl.Locale('und', { region });
    for (const zone of locale.getTimeZones?.() ?? locale.timeZones ?? [])
      countries.set(RENAMED[zone] ?? zone, region === 'US' ? [...names, 'usa', 'us'] : names);
  }
  return countries;
}
