import type { Temporal } from 'temporal-polyfill';
import type { Tournament } from '../../../src/features/tournaments/state.ts';
import { textOf } from '../../support/reading.ts';
import type { Message } from '../fake-discord.ts';
import { DAY, MINUTE, type YearWorld } from './world.ts';
import { momentOf, type ZoneHistory } from './zones.ts';

/** An hour, and the notice that a late lobby gives. */
const LATEST = 76 * MINUTE;
const LEAST_NOTICE = 16 * MINUTE;

export interface Series {
  readonly name: string;
  readonly time: string;
  readonly everyDays: number;
  readonly first: Temporal.PlainDate;
  readonly zones: ZoneHistory;
}

type Outcome = 'held' | 'too few' | 'nobody' | 'cancelled' | 'skipped' | 'missed';

/** Checks that each night of one schedule has exactly one outcome, at the right time. */
export class NightAudit {
  /** The starts that the manager asked to skip. */
  readonly skips: number[] = [];
  private readonly resumes: number[] = [];
  private pauses = 0;
  /** Those that an outage delayed, and did not take. */
  private lateNights = 0;
  private lobbiesAtPause = 0;
  /** The dates of the nights that somebody joined. */
  private readonly joined = new Set<string>();
  private readonly lobbies = new Map<string, { state: Tournament; isShown: boolean }>();
  private readonly begunAt = new Map<string, number>();
  private readonly bulletins: Message[] = [];

  constructor(
    private readonly world: YearWorld,
    readonly series: Series,
  ) {}

  /** A lobby that is removed before it closes has been posted afresh, under another id. */
  onGame(key: string, game?: { state: Tournament; chat: { message?: object } }) {
    const known = this.lobbies.get(key);
    if (!game && known?.state.phase === 'lobby') this.lobbies.delete(key);
    if (game?.state.name !== this.series.name) return;
    this.lobbies.set(key, { state: game.state, isShown: game.chat.message !== undefined });
    if (game.state.phase === 'starting' && !this.begunAt.has(key))
      this.begunAt.set(key, this.world.time.now());
  }

  onPost(message: Message) {
    const text = textOf(message);
    if (!text.includes(`**${this.series.name}**`)) return;
    if (/^(I couldn't start|There is no)/.test(text)) this.bulletins.push(message);
    if (text.startsWith('Nobody joined') && this.lobbies.size > this.lobbiesAtPause) {
      this.pauses++;
      this.lobbiesAtPause = this.lobbies.size;
    }
  }

  onResume() {
    if (this.resumes.length < this.pauses) this.resumes.push(this.world.time.now());
  }

  /** Returns how often each outcome came. */
  check(end: number) {
    const { world } = this;
    const { name, first, everyDays, time, zones } = this.series;
    const outcomes = this.outcomes();
    const counts: Record<string, number> = { paused: this.pauses, late: this.lateNights };
    let [unjoined, pause] = [0, 0];
    for (
      let date = first;
      momentOf(date, time, 'UTC') < end;
      date = date.add({ days: everyDays })
    ) {
      const night = `${name} on ${date.toString()}`;
      const [outcome, ...more] = outcomes.get(date.toString()) ?? [];
      if (unjoined === 3) {
        world.expect(pause < this.pauses, `${name} did not say that it had paused`);
        const resumedAt = this.resumes[pause] ?? Infinity;
        const isBefore = momentOf(date, time, zones.at(resumedAt).zone) <= resumedAt;
        world.expect(!(isBefore && outcome), `${night} came while it was paused`);
        if (isBefore) continue;
        [unjoined, pause] = [0, pause + 1];
      }
      world.expect(more.length === 0, `${night} came twice: ${outcome}, ${more.join(', ')}`);
      world.expect(!!outcome, `${night} neither happened nor was skipped with a word`);
      if (outcome === 'nobody') unjoined++;
      if (this.joined.has(date.toString())) unjoined = 0;
      if (outcome) counts[outcome] = (counts[outcome] ?? 0) + 1;
    }
    return counts;
  }

  private outcomes() {
    const { world, series } = this;
    const byDate = new Map<string, Outcome[]>();
    const add = (date: string, outcome: Outcome) =>
      byDate.set(date, [...(byDate.get(date) ?? []), outcome]);
    const wasAsked = (date: string) => this.skips.some((at) => this.dateOf(at, false) === date);

    for (const [key, { state, isShown }] of this.lobbies) {
      const { phase, startsAt = 0, expiredBy, entrants } = state;
      if (phase === 'lobby') continue;
      // One that was cancelled no longer follows the zone.
      const date = this.dateOf(startsAt, phase !== 'cancelled');
      if (entrants.length > 0) this.joined.add(date);
      // Its bulletin must tell of it.
      if (expiredBy === 'outage') continue;
      const night = `${series.name} on ${date}`;
      const late = (this.begunAt.get(key) ?? startsAt) - startsAt;
      if (late > MINUTE || startsAt % MINUTE !== 0) this.lateNights++;
      const mayBeLate = world.wasDown(startsAt - 15 * MINUTE, startsAt + late)
        ? LATEST
        : 6 * MINUTE;
      world.expect(late >= 0 && late <= mayBeLate, `${night} began ${late} ms late`);
      world.expect(isShown, `${night} had a lobby that nobody could see`);
      world.expect((phase === 'cancelled') === wasAsked(date), `${night} was ${phase}`);
      const ending = entrants.length > 0 ? 'too few' : 'nobody';
      add(date, phase === 'cancelled' ? phase : phase === 'expired' ? ending : 'held');
    }

    for (const message of this.bulletins) {
      const text = textOf(message);
      const stamps = [...(text.split('\n')[0] ?? '').matchAll(/<t:(\d+)/g)];
      const [from = 0, to = from] = stamps.map(([, seconds]) => Number(seconds) * 1000);
      const [firstDate, lastDate] = [this.dateOf(from, false), this.dateOf(to, false)];
      const isMissed = text.startsWith("I couldn't");
      world.expect(
        isMissed ? world.wasDown(from, from + LATEST) : wasAsked(firstDate),
        `${series.name} on ${firstDate} was skipped for no reason`,
      );
      for (
        let date = series.first;
        date.toString() <= lastDate;
        date = date.add({ days: series.everyDays })
      )
        if (date.toString() >= firstDate) add(date.toString(), isMissed ? 'missed' : 'skipped');
    }
    // The manager needs no word of a night that they skipped, if its time passed in an outage.
    for (const at of this.skips) {
      const date = this.dateOf(at, false);
      if (!byDate.has(date) && world.wasDown(at - DAY, at + DAY)) add(date, 'skipped');
    }
    return byDate;
  }

  /** The date of the night that starts then. It goes by the server's zone, unless that had just changed. */
  private dateOf(start: number, isExact = true) {
    const { name, time, zones } = this.series;
    const { zone, earlier, changedAt } = zones.at(start);
    for (const each of isExact
      ? [zone, earlier]
      : [zone, earlier, zones.at(start + 8 * DAY).zone]) {
      for (const days of [0, -1, 1]) {
        const date = zones.dateAt(start).add({ days });
        const late = start - momentOf(date, time, each);
        if (late < 0 || late > LATEST) continue;
        const couldMove =
          each !== zone &&
          Math.min(start, momentOf(date, time, zone)) - changedAt > LEAST_NOTICE &&
          !this.world.wasDown(changedAt, changedAt + MINUTE);
        const isExcused = late === 0 || this.world.wasDown(start - 2 * LATEST, start);
        if (!isExact || (!couldMove && isExcused)) return date.toString();
      }
    }
    this.world.broken(`${name} was set for ${new Date(start).toISOString()}, in ${zone}`);
    return '';
  }
}
