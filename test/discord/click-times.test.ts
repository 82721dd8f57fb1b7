import { expect, test } from 'vitest';
import { ClickTimes } from '../../src/discord/click-times.ts';

const START = Date.UTC(2030, 0, 1);
const idAt = (ms: number) => `${BigInt(START + ms - Date.UTC(2015, 0, 1)) << 22n}`;

test.for([0, 60_000, -60_000])(
  'a click held up for 20 s keeps its time, on a host that is %i ms ahead',
  (ahead) => {
    const times = new ClickTimes();
    for (const at of [0, 6000, 12_000]) times.madeAt(idAt(at), START + at + ahead + 50);
    expect(times.madeAt(idAt(15_000), START + 35_000 + ahead)).toBe(START + 15_000 + ahead + 50);
  },
);
