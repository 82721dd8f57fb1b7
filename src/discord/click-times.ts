import { timeOfId } from '../play/ids.ts';

/** Long enough to outlast a stall, and short enough to follow a clock that has been set. */
const WINDOW_MS = 5 * 60_000;
/** Clicks that arrive this close together may all have been held up. */
const LEARNING_MS = 10_000;

/**
 * Tells when a click was made by this host's clock, however late it arrives. Its id gives Discord's
 * time, and the quickest recent delivery shows how the two clocks differ.
 */
export class ClickTimes {
  private quickest = Infinity;
  private quickestBefore = Infinity;
  private windowEndsAt = 0;
  private firstAt: number | undefined;

  madeAt(id: string, arrivedAt: number): number {
    if (arrivedAt > this.windowEndsAt) {
      [this.quickestBefore, this.quickest] = [this.quickest, Infinity];
      this.windowEndsAt = arrivedAt + WINDOW_MS;
    }
    this.quickest = Math.min(this.quickest, arrivedAt - timeOfId(id));
    this.firstAt ??= arrivedAt;
    const most = arrivedAt - this.firstAt < LEARNING_MS ? 0 : Infinity;
    return timeOfId(id) + Math.min(this.quickest, this.quickestBefore, most);
  }
}
