import { setImmediate as settle } from 'node:timers/promises';
import type { Time } from '../../src/base/time.ts';

interface Timer {
  at: number;
  call?: () => void;
}

export class FakeTime implements Time {
  private time = Date.UTC(2030, 0, 1);
  /** Latest first. */
  private readonly timers: Timer[] = [];

  now() {
    return this.time;
  }

  after(ms: number, call: () => void) {
    const timer: Timer = { at: this.time + Math.round(ms), call };
    let [low, high] = [0, this.timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.timers[middle] as Timer).at > timer.at) low = middle + 1;
      else high = middle;
    }
    this.timers.splice(low, 0, timer);
    return () => {
      timer.call = undefined;
    };
  }

  /** Skips ahead as if the machine had slept, then gives it a few seconds to catch up. */
  leap(ms: number) {
    this.time += ms;
    for (const timer of this.timers) timer.at += ms;
    return this.advance(5000);
  }

  /** Each timer is one step: it runs, and all that it sets off settles, before the next. */
  async advance(ms: number) {
    const end = this.time + Math.round(ms);
    while ((this.timers.at(-1)?.at ?? Infinity) <= end) {
      const { at, call } = this.timers.pop() as Timer;
      this.time = at;
      if (!call) continue;
      call();
      await settle();
    }
    this.time = end;
  }
}
