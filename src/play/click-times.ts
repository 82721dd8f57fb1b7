import { timeOfId } from './discord-ids.ts';

/** Long enough to outlast a stall, and short enough to follow a clock that has been set. */
const WINDOW_MS = 5 * 60_000;

/**
 * Tells when a click was made by this host's clock, however late it arrives. Its id gives Discord's
 * time, and the quickest recent delivery shows how the two clocks differ.
 */
export class ClickTimes {
  private quickest = Infinity;
  private quickestBefore = Infinity;
  private windowEndsAt = 0;

  madeAt(id: string, arrivedAt: number): number {
    if (arrivedAt > this.windowEndsAt) {
      [this.quickestBefore, this.quickest] = [this.quickest, Infinity];
      this.windowEndsAt = arrivedAt + WINDOW_MS;
    }
    this.quickest = Math.min(this.quickest, arrivedAt - timeOfId(id));
    return timeOfId(id) + Math.min(this.quickest, this.quickestBefore);
  }
}
