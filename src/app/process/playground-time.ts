import { type Clock, systemClock } from '../../base/time.ts';

/** A clock that runs ahead by what the playground has skipped, so that a skip moves games too. */
export function playgroundClock(skippedMs: () => number): Clock {
  return { ...systemClock, now: () => Date.now() + skippedMs(), skippedMs };
}
