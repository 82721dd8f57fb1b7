import type { ApiRequest, ApiResult } from '../../../src/discord/api.ts';
import { timeOfId } from '../../../src/play/ids.ts';
import { EVERY_BUCKET } from '../../../src/store/store.ts';
import { World } from '../world.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** "A few minutes", which is all that Discord promises. */
const NONCE_LIFE = 3 * MINUTE;
/** A sweep begins a little before its wake. `leap` then gives it five seconds. */
const RUN_UP = 2500;
/** A request that dawdles must land before a leap, or it would be on its way for hours. */
const LONGEST_DELAY = 7100;

/** A world that lives for a year, by leaping from each wake or deed to the next. */
export class YearWorld extends World {
  /** The bot may not post in these for now. */
  readonly closed = new Set<string>();
  private mishapAt = 0;
  private readonly deeds: { at: number; deed: () => unknown }[] = [];
  private readonly nonces = new Map<string, { at: number; alias: string }>();

  constructor(seed: number) {
    super(seed);
    const handle = this.discord.handle.bind(this.discord);
    this.discord.handle = (request) => this.history(request) ?? this.post(request, handle);
  }

  override mishap(probability: number) {
    const happens = super.mishap(probability);
    if (happens) this.mishapAt = this.time.now();
    return happens;
  }

  get isUp() {
    return this.processes.length > 0 && !this.isStoreDown;
  }

  /** Whether the bot was down at any time between these two. */
  wasDown(from: number, to: number) {
    return this.outages.some((outage) => outage.from <= to && outage.to >= from);
  }

  at(moment: number, deed: () => unknown) {
    this.deeds.push({ at: moment, deed });
    this.deeds.sort((a, b) => a.at - b.at);
  }

  /** Every process dies, and one comes back. */
  blackOut(ms: number) {
    if (this.processes.length === 0) return;
    const from = this.time.now();
    for (const process of this.processes) this.kill(process);
    this.outages.push({ from, to: from + ms });
    this.at(from + ms, () => this.startProcess());
  }

  /** What comes next is a crash, with all that the process had in hand. */
  crash() {
    const { chance } = this;
    if (this.processes.length > 1) this.kill(chance.pick(this.processes));
    else this.blackOut(chance.pick([1000, 30_000, 10 * MINUTE, 40 * MINUTE, 3 * HOUR]));
  }

  async liveUntil(end: number) {
    const { time } = this;
    while (time.now() < end && !this.firstBreak) {
      if (this.deeds[0] && this.deeds[0].at <= time.now()) {
        await this.deeds.shift()?.deed();
        continue;
      }
      const wakes = this.processes.length > 0 ? await this.store.nextWakes(EVERY_BUCKET) : [];
      const wake = Math.min(...wakes.map((at) => at ?? Infinity));
      const backAt = this.isStoreDown ? (this.outages.at(-1)?.to ?? 0) : 0;
      const gap = Math.min(Math.max(wake, backAt), this.deeds[0]?.at ?? end, end) - time.now();
      const dawdling = this.mishapAt + LONGEST_DELAY - time.now();
      if (dawdling > 0) await time.advance(Math.max(Math.min(gap, dawdling), 500));
      else if (gap > 2 * RUN_UP) await time.leap(gap - RUN_UP);
      else await time.advance(Math.max(gap, 500));
    }
  }

  /** Discord forgets a nonce, so that a post repeated after an outage would show twice. */
  private post(request: ApiRequest, handle: (request: ApiRequest) => ApiResult): ApiResult {
    const { nonce } = (request.body ?? {}) as { nonce?: string };
    if (!nonce) return handle(request);
    if (this.closed.has(request.route.split('/')[2] ?? ''))
      return { status: 'refused', code: 50013 };
    const [now, known] = [this.time.now(), this.nonces.get(nonce)];
    const live =
      known && now - known.at < NONCE_LIFE ? known : { at: now, alias: `${nonce}:${now}` };
    this.nonces.set(nonce, live);
    const result = handle({ ...request, body: { ...request.body, nonce: live.alias } });
    // The worst moment: it is posted, and nothing stored says so.
    if (this.mishap(0.02)) this.crash();
    return result;
  }

  private history({ method, route, query }: ApiRequest): ApiResult | undefined {
    const [, , channelId, last, more] = route.split('/');
    if (method !== 'GET' || last !== 'messages' || more) return undefined;
    const after = timeOfId(query?.get('after') ?? '0');
    const body = [...this.discord.messages.values()]
      .filter((message) => message.channelId === channelId && timeOfId(message.id) >= after)
      .map((message) => ({ ...message, author: { id: '1' } }));
    return { status: 'ok', body };
  }
}
