export interface Time {
  now(): number;
  /** Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
  /** How far the playground has wound this clock forward, which is no outage. */
  skippedMs?(): number;
}

export const systemTime: Time = {
  now: () => Date.now(),
  after(ms, call) {
    const timer = setTimeout(call, ms);
    return () => clearTimeout(timer);
  },
};

export function sleep(time: Time, ms: number): Promise<void> {
  return new Promise((resolve) => time.after(ms, resolve));
}

/** Whether the work is still going after `ms`. Rejects if it fails by then. */
export function outlasts(work: Promise<void>, time: Time, ms: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const cancel = time.after(ms, () => resolve(true));
    work.finally(cancel).then(() => resolve(false), reject);
  });
}
