import { sleep, type Time } from '../base/time.ts';
import { StoreError } from '../store/store.ts';
import type { Uptime } from './uptime.ts';

/** A last try that starts by then still leaves time to answer within Discord's 3 seconds. */
const RETRY_STORE_MS = 1200;
const RETRY_PAUSE_MS = 150;

/** Tries again while the store fails, for as long as a person who came at `arrivedAt` can wait. */
export async function retryWhileStoreFails<T>(
  { uptime, time }: { uptime: Uptime; time: Time },
  arrivedAt: number,
  work: (isRetry: boolean) => Promise<T>,
): Promise<T> {
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await work(isRetry);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      uptime.storeDown();
      if (time.now() - arrivedAt > RETRY_STORE_MS) throw error;
      await sleep(time, RETRY_PAUSE_MS);
    }
  }
}
