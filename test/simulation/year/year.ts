import { textOf } from '../../support/reading.ts';
import { isPrivate, type Message } from '../fake-discord.ts';
import { Club } from './club.ts';
import { NightAudit } from './night-audit.ts';
import { PostAudit } from './post-audit.ts';
import { DAY, HOUR, MINUTE, YearWorld } from './world.ts';
import { ZONES, ZoneHistory } from './zones.ts';

/** Two channels of one server. The daily goes in the second. */
const [HALL, LOUNGE] = ['401', '402'];

/** 02:30 and 01:30 on a Sunday are the times that daylight saving skips and repeats. */
const SCHEDULES = {
  Fridays: { at: 'Friday 20:00', repeat: 'weekly' },
  Sundays: { at: 'Sunday 02:30', repeat: 'weekly' },
  Nightly: { at: '01:30', repeat: 'daily' },
} as const;

/** A leap looks like a stall, for which blitz would give its time back without end. */
const QUICK = { pace: 'live', games: 1 };

export interface YearOptions {
  readonly days?: number;
  readonly schedules?: readonly (keyof typeof SCHEDULES)[];
}

/**
 * One server's year on the real bot, through crashes, second processes, outages and changes of
 * zone. Throws, naming the seed, unless everything happens once or is skipped with a word.
 */
export async function simulateYear(seed: number, options: YearOptions = {}) {
  const { days = 365, schedules = ['Fridays', 'Sundays', 'Nightly'] } = options;
  const world = new YearWorld(seed);
  const { time, chance } = world;
  const club = new Club(world);
  const zones = new ZoneHistory(ZONES[seed % ZONES.length] ?? '');
  const end = time.now() + days * DAY;
  const audits: NightAudit[] = [];
  const posts = new PostAudit(world, zones);
  const posted = new Set<string>();
  world.store.onCommit = (_bucket, { documents }) => {
    for (const [key, text] of documents) {
      if (key.startsWith('game:'))
        for (const audit of audits) audit.onGame(key, text && JSON.parse(text));
      if (key.startsWith('schedules:') && world.mishap(0.01)) world.crash();
    }
  };
  world.discord.onShow = (message) => {
    if (isPrivate(message) || posted.has(message.id)) return;
    posted.add(message.id);
    club.read(message);
    posts.onPost(message);
    for (const audit of audits) audit.onPost(message);
  };
  club.onResume = (name) => audits.find(({ series }) => series.name === name)?.onResume();

  world.isCalm = true;
  await time.advance(1000);
  const resolved = { channels: { [LOUNGE]: { id: LOUNGE, type: 0, app_permissions: '3072' } } };
  await club.ask(
    HALL,
    'settings',
    { timezone: zones.at(0).zone, puzzle_channel: LOUNGE },
    resolved,
  );
  for (const name of schedules) {
    const { at, repeat } = SCHEDULES[name];
    const first = await firstStart(club.ask(HALL, 'tournament', { name, at, repeat, ...QUICK }));
    const series = { name, zones, time: at.slice(-5), first: zones.dateAt(first) };
    audits.push(new NightAudit(world, { ...series, everyDays: repeat === 'daily' ? 1 : 7 }));
  }
  world.isCalm = false;

  /** Does this over and over, with so many days between. */
  const every = (least: number, most: number, deed: () => unknown) => {
    const at = time.now() + chance.between(least * DAY, most * DAY);
    if (at > end - 5 * DAY) return;
    club.whenUp(at, async () => {
      await deed();
      every(least, most, deed);
    });
  };
  every(2, 12, () => world.processes.length === 1 && world.startProcess());
  every(5, 25, () =>
    world.blackOut(chance.pick([MINUTE, 2 * HOUR, 14 * HOUR, 30 * HOUR, 4 * DAY])),
  );
  every(20, 60, () => world.stopStore(chance.between(MINUTE, 5 * HOUR)));
  every(20, 50, async () => {
    const zone = chance.pick(ZONES);
    zones.changes.push({ at: time.now(), zone });
    await club.ask(HALL, 'settings', { timezone: zone });
  });
  every(40, 90, () => {
    club.isQuiet = true;
    world.at(time.now() + 25 * DAY, () => {
      club.isQuiet = false;
    });
  });
  every(30, 90, () => {
    world.closed.add(HALL);
    world.at(time.now() + 8 * DAY, () => world.closed.clear());
  });
  every(15, 40, async () => {
    const row = chance.between(0, audits.length - 1);
    const list = await club.ask(HALL, 'tournament');
    const id = list && JSON.stringify(list.components).match(/(?<=tournament:show:)\d+/g)?.[row];
    const shown = await club.tap(list, RegExp(`show:${id}`));
    const start = await firstStart(shown);
    if (await club.tap(shown, /:skip:/)) audits[row]?.skips.push(start);
  });
  every(10, 25, async () => {
    // Near a month's turn, a change of zone would leave it open which season that counts in.
    const { day } = zones.dateAt(time.now());
    if (day > 2 && (await club.solveDaily(LOUNGE))) posts.solves.push(time.now());
  });
  // An outage that begins just before a start, and may or may not outlast the night.
  every(10, 30, async () => {
    const start = await firstStart(club.ask(HALL, 'tournament'));
    const ms = chance.between(5 * MINUTE, 150 * MINUTE);
    if (start) world.at(start - chance.between(0, 20 * MINUTE), () => world.blackOut(ms));
  });

  await world.liveUntil(end - 3 * DAY);
  world.isCalm = true;
  await world.liveUntil(end + 3 * DAY);
  const counts: Record<string, number> = { outages: world.outages.length, ...posts.check(end) };
  for (const audit of audits) {
    for (const [name, n] of Object.entries(audit.check(end)))
      counts[name] = (counts[name] ?? 0) + n;
  }
  if (world.firstBreak)
    throw new Error(
      `Seed ${seed}: ${world.firstBreak}\nReplay it: npm run soak:year -- --seed ${seed} --years 1`,
    );
  return counts;
}

async function firstStart(answer: Promise<Message | undefined> | Message | undefined) {
  const message = await answer;
  return Number(message && /Next: <t:(\d+)/.exec(textOf(message))?.[1]) * 1000;
}
