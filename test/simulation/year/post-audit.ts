import { Temporal } from 'temporal-polyfill';
import { timeOfId } from '../../../src/play/ids.ts';
import { buttonsOf, textOf } from '../../support/reading.ts';
import type { Message } from '../fake-discord.ts';
import { DAY, MINUTE, type YearWorld } from './world.ts';
import { momentOf, type ZoneHistory } from './zones.ts';

/** A post's place in line, and a few tries. */
const SOON = 5 * MINUTE;

/** Checks that each day has one daily post, and each season one closing post. */
export class PostAudit {
  /** When someone earned points. */
  readonly solves: number[] = [];
  private readonly dailies: { day: number; at: number; hasWord: boolean }[] = [];
  private readonly closings: { month: string; at: number }[] = [];

  constructor(
    private readonly world: YearWorld,
    private readonly zones: ZoneHistory,
  ) {}

  onPost(message: Message) {
    const [text, at] = [textOf(message), timeOfId(message.id)];
    const ids = buttonsOf(message)
      .map((button) => button.custom_id)
      .join(' ');
    const day = /^\/puzzle:\w+:(\d+)/.exec(ids)?.[1];
    if (day) this.dailies.push({ day: Number(day), at, hasWord: text.includes('skipped') });
    const month = text.includes('The season is over') && /\d{4}-\d\d/.exec(ids)?.[0];
    if (month) this.closings.push({ month, at });
  }

  check(end: number) {
    this.checkDailies(end);
    this.checkSeasons(end);
    return { 'daily posts': this.dailies.length, 'seasons closed': this.closings.length };
  }

  private checkDailies(end: number) {
    const { world, zones, dailies } = this;
    world.expect((dailies.at(-1)?.at ?? 0) > end, 'The daily post stopped');
    for (const [index, { day, at, hasWord }] of dailies.entries()) {
      const before = dailies[index - 1];
      if (!before) continue;
      const date = zones.dateAt(at);
      const post = `The daily post of ${new Date(day * DAY).toISOString().slice(0, 10)}`;
      const { zone, changedAt } = zones.at(at);
      const wasMoved = changedAt > before.at - SOON;
      world.expect(day > before.day, `${post} came twice`);
      world.expect(day === before.day + 1 || hasWord, `${post} skipped a day without a word`);
      world.expect(
        !hasWord || world.wasDown(before.at, at),
        `${post} tells of an outage that never was`,
      );
      world.expect(
        post.endsWith(date.toString()) || wasMoved,
        `${post} came on ${date.toString()}`,
      );
      const midnight = momentOf(date, '00:00', zone);
      world.expect(
        at - midnight < SOON || wasMoved || world.wasDown(at - SOON, at),
        `${post} came ${at - midnight} ms late`,
      );
    }
  }

  private checkSeasons(end: number) {
    const { world, zones } = this;
    for (const month of new Set(this.solves.map((at) => zones.dateAt(at).toString().slice(0, 7)))) {
      const next = Temporal.PlainDate.from(`${month}-01`).add({ months: 1 });
      if (momentOf(next, '00:00', 'UTC') > end) continue;
      const posts = this.closings.filter((closing) => closing.month === month);
      world.expect(posts.length === 1, `The season of ${month} closed ${posts.length} times`);
      const at = posts[0]?.at ?? 0;
      const { zone, changedAt } = zones.at(at);
      const late = at - momentOf(next, '00:00', zone);
      const isExcused = at - changedAt < SOON || world.wasDown(at - SOON, at);
      world.expect(
        (late >= 0 && late < SOON) || (isExcused && (late >= 0 || at - changedAt < DAY)),
        `The season of ${month} closed ${late} ms late`,
      );
    }
  }
}
