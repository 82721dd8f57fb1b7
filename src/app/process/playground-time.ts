import { systemTime, type Time } from '../../base/time.ts';

/** A clock that runs ahead by what the playground has skipped, so that a skip moves games too. */
export function playgroundTime(skippedMs: () => number): Time {
  return { ...systemTime, now: () => Date.now() + skippedMs(), skippedMs };
}
