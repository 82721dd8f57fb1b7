import { playgroundTime } from '../../src/app/process/playground-time.ts';
import type { Time } from '../../src/base/time.ts';
import type { StandIn } from '../../src/playground/discord/stand-in.ts';

/** Longer timers keep to real time, since they race Discord's own three seconds for an answer. */
const LONGEST_PAUSE_MS = 1000;

/** The playground's clock, where a skip also ends short pauses, such as that between two sweeps. */
export function woundTime(discord: StandIn): Time {
  const time = playgroundTime(() => discord.skippedMs);
  return {
    ...time,
    after(ms, call) {
      if (ms > LONGEST_PAUSE_MS) return time.after(ms, call);
      const skippedBefore = discord.skippedMs;
      const end = () => {
        cancel();
        call();
      };
      let stopTimer = time.after(ms, end);
      const stopWatching = discord.onChange(() => {
        if (discord.skippedMs - skippedBefore <= ms) return;
        cancel();
        stopTimer = time.after(0, end);
      });
      function cancel() {
        stopTimer();
        stopWatching();
      }
      return cancel;
    },
  };
}
