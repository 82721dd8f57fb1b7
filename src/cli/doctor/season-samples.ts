import { UTC } from '../../base/zones.ts';
import { tournamentFiles } from '../../features/seasons/download.ts';
import { closingPost, hallView } from '../../features/seasons/view.ts';
import { monthIn } from '../../records/months.ts';
import type { Podium } from '../../records/podium.ts';
import type { Person } from '../../ui/person.ts';
import type { Screen } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';

interface Context {
  readonly by: Person;
  readonly now: number;
  readonly ui: Ui;
}

export function seasonEnd({ by, now, ui }: Context): Screen[] {
  const month = monthIn(UTC, now);
  const steps = [1, 2, 3].map((place) => ({ place, people: [by], points: 90 - place }));
  const podium: Podium = { of: { month }, endedAt: now, players: 3, steps };
  return [
    closingPost(month, podium, ui),
    hallView({ podiums: [podium], page: 1, pages: 2 }, ui, []),
  ];
}

export function downloads({ by, now, ui }: Context): Screen[] {
  const standings = [{ person: by, place: 1, points: 2, games: 1 }];
  const games = [{ number: 1, red: 0, black: 0, result: 'red', moves: '1212121' } as const];
  const sheet = { endedAt: now, standings };
  return [{ ...sheet, games }, sheet].map((each) => tournamentFiles(each, 'sample', ui));
}
