import { setTimeout as sleep } from 'node:timers/promises';

/** All that a program has printed or logged. */
export class Transcript {
  output = '';
  protected hasEnded = false;

  async printed(pattern: RegExp) {
    const giveUpAt = Date.now() + 40_000;
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (this.hasEnded || Date.now() > giveUpAt) {
        throw new Error(`Never printed ${pattern}:\n${this.output}`);
      }
      await sleep(10);
    }
  }
}
