import { expect, test } from 'vitest';
import { type Calendar, endOfDay, todayIn, withZone } from '../../../../src/base/calendar.ts';
import { dailyPuzzle, practicePuzzle } from '../../../../src/games/connect4/puzzle/bank.ts';
import {
  DAILIES,
  dailyNumber,
  FIRST_DAY,
  oldestPlayableDay,
} from '../../../../src/games/connect4/puzzle/numbers.ts';
import {
  afterWake,
  withReminderPlanned,
} from '../../../../src/games/connect4/puzzle/reminder/plan.ts';
import { sharedView } from '../../../../src/games/connect4/puzzle/shared-view.ts';
import {
  afterMove,
  newPuzzler,
  type Puzzler,
  tryingAgain,
  withDaily,
} from '../../../../src/games/connect4/puzzle/state.ts';
import { streakOn } from '../../../../src/games/connect4/puzzle/streak.ts';
import { THEMES } from '../../../../src/games/connect4/puzzle/themes.ts';
import { english } from '../../../support/contexts.ts';
import { seededDice } from '../../../support/dice.ts';

const HOUR = 3_600_000;
/** The first two are 26 hours apart. Santiago's clocks change at midnight, and Lord Howe's by half an hour. */
const ZONES = [
  '-12:00',
  'Pacific/Kiritimati',
  'UTC',
  'America/Sao_Paulo',
  'America/Los_Angeles',
  'America/Santiago',
  'Europe/Berlin',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
];
const WISH = { dmId: '1', place: { channelId: '1' }, language: 'en' };

/** Opens the day's puzzle, and solves it unless it is solved. */
function play(before: Puzzler, calendar: Calendar, now: number) {
  const today = todayIn(calendar, now);
  const opened = withDaily(before, dailyPuzzle(today.day), today.day);
  if (opened.daily?.isSolved) return opened;
  const solved = afterMove(opened, 'daily', 1, { type: 'solved' }, today);
  return withReminderPlanned(solved, calendar, now);
}

const streakAfter = (timezone: string, times: string[]) =>
  times.reduce((ada, time) => play(ada, { timezone }, Date.parse(time)), newPuzzler('Ada')).streak;

test('a streak counts the days of its zone, short and long ones too', () => {
  const times = ['2027-01-04T09:00-08:00', '2027-01-05T09:00-08:00', '2027-01-06T19:00-08:00'];
  expect([streakAfter('America/Los_Angeles', times), streakAfter('UTC', times)]).toEqual([3, 1]);
  const spring = ['2027-03-27T23:59+01:00', '2027-03-28T23:59+02:00', '2027-03-29T00:00+02:00'];
  const autumn = ['2027-10-31T00:00+02:00', '2027-10-31T23:59+01:00', '2027-11-01T23:59+01:00'];
  expect([spring, autumn].map((days) => streakAfter('Europe/Berlin', days))).toEqual([3, 2]);
  expect(todayIn({ timezone: 'Asia/Kathmandu' }, Date.parse('2027-01-04T12:00Z')).endsAt).toBe(
    Date.parse('2027-01-04T18:15Z'),
  );
});

test('changes of zone break no streak, revive none, and give no puzzle twice', () => {
  const met = { skipped: 0, heldBack: 0, alive: 0, dead: 0, reminded: 0 };
  for (let seed = 1; seed <= 120; seed++) {
    const roll = seededDice(seed);
    // Half of the runs meet only the two zones that are furthest apart.
    const anyZone = () => ZONES[roll(seed % 2 ? 2 : ZONES.length) - 1];
    let now = Date.parse('2027-03-01') + roll(240 * 24) * HOUR;
    let calendar: Calendar = { timezone: anyZone() };
    let ada: Puzzler = { ...newPuzzler('Ada'), reminder: WISH };
    let [latestDay, promised] = [-Infinity, -Infinity];
    const [solvedDays, remindedDays] = [[] as number[], [] as number[]];

    for (let event = 0; event < 30; event++) {
      now += roll(20 * 60) * 60_000;
      for (let at = ada.reminder?.wakeAt; at && at <= now; at = ada.reminder?.wakeAt) {
        ada = afterWake(ada, calendar, at);
        if (ada.reminder?.sendingSince === undefined) continue;
        const due = todayIn(calendar, at);
        expect([solvedDays, remindedDays].flat(), `seed ${seed}`).not.toContain(due.day);
        expect(streakOn(ada, todayIn(calendar, due.endsAt)), `seed ${seed}`).toBe(0);
        remindedDays.push(due.day);
        ada = withReminderPlanned(ada, calendar, at);
      }
      const today = todayIn(calendar, now);
      const streak = streakOn(ada, today);
      expect(today.day, `seed ${seed}`).toBeGreaterThanOrEqual(latestDay);
      latestDay = today.day;
      if (now < promised) expect(streak, `seed ${seed}`).toBeGreaterThan(0);
      // A streak ends only after its reminder.
      if (streak === 0 && ada.lastDay) expect(remindedDays.at(-1)).toBeGreaterThan(ada.lastDay);
      expect(ada.lostReminder, `seed ${seed}`).toBeUndefined();

      if (roll(3) === 1) {
        const moved = withZone(calendar, anyZone(), now);
        const after = todayIn(moved, now);
        expect(streakOn(ada, after), `seed ${seed}`).toBe(streak);
        if (streak > 0 && moved.timezone !== calendar.timezone)
          promised = Math.max(promised, now + 22 * HOUR);
        met[streak > 0 ? 'alive' : 'dead']++;
        if (after.day === today.day + 2) met.skipped++;
        if (after.endsAt > now + 48 * HOUR) met.heldBack++;
        calendar = moved;
      } else if (roll(2) === 1) {
        const { solved } = ada;
        ada = play(ada, calendar, now);
        const isNew = !solvedDays.includes(today.day);
        expect([ada.solved - solved, ada.streak - streak], `seed ${seed}`).toEqual([
          +isNew,
          +isNew,
        ]);
        solvedDays.push(today.day);
        promised = Math.min(endOfDay(calendar, today.day + 1), today.endsAt + 22 * HOUR);
      }
    }
    met.reminded += remindedDays.length;
  }
  for (const [what, times] of Object.entries(met)) expect(times, what).toBeGreaterThan(5);
});

test('a change of zone excuses no later day', () => {
  const now = Date.parse('2027-01-04T12:00Z');
  const ada = play(newPuzzler('Ada'), {}, now);
  const moved = withZone({}, 'America/Sao_Paulo', now);
  const streakAt = (time: string) => streakOn(ada, todayIn(moved, Date.parse(time)));
  expect(['2027-01-05T23:59-03:00', '2027-01-06T00:00-03:00'].map(streakAt)).toEqual([1, 0]);
});

test('no earlier daily is the puzzle of today or of the coming year', () => {
  expect(dailyNumber(Date.parse('2026-12-21') / (24 * HOUR))).toBe(1);
  for (const today of [0, 10, 1461, 1462, DAILIES, 5000].map((days) => FIRST_DAY + days)) {
    const coming = new Set(
      Array.from({ length: 366 }, (_, ahead) => dailyPuzzle(today + ahead).id),
    );
    const first = oldestPlayableDay(today);
    const open = Array.from({ length: today - first }, (_, at) => dailyPuzzle(first + at).id);
    expect(open.filter((id) => coming.has(id))).toEqual([]);
    expect(open).toHaveLength(Math.min(today - FIRST_DAY, 1461));
  }
});

test.for(THEMES)('practice of the theme %s has that theme, and no daily', (theme) => {
  const roll = seededDice(1);
  for (const rating of [400, 1500, 3000]) {
    const puzzle = practicePuzzle(rating, [], roll, theme);
    expect([puzzle.theme, puzzle.id > DAILIES]).toEqual([theme, true]);
  }
});

test("a share's grid has a row for each try, and stays small", () => {
  const today = todayIn({}, Date.parse('2026-12-23'));
  const gridAfter = (moves: string) => {
    let ada = withDaily(newPuzzler('Ada'), { ...dailyPuzzle(today.day), winIn: 3 }, today.day);
    for (const move of moves) {
      const wrong = { type: 'wrong', why: 'tooSlow', left: 0 } as const;
      ada = afterMove(ada, 'daily', 7, move === 'x' ? wrong : { type: 'right', reply: 7 }, today);
      ada = { ...ada, daily: ada.daily && tryingAgain(ada.daily) };
    }
    const attempt = ada.daily ?? expect.unreachable();
    const { blocks } = sharedView({ player: 'Ada', day: today.day, attempt, streak: 1 }, english);
    return blocks
      .filter((block) => typeof block === 'string')
      .slice(1, -1)
      .join(' ');
  };
  expect(gridAfter('')).toBe('🟩🟩🟩');
  expect(gridAfter('x+x+x')).toBe('❌⬜⬜ 🟩❌⬜ 🟩🟩❌ 🟩🟩🟩');
  expect(gridAfter('x'.repeat(40))).toBe(`${'❌⬜⬜ '.repeat(5)}⋮ 🟩🟩🟩`);
});
