import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Focus } from '../../../games/connect4/engine/analyst.ts';
import type { Findings } from './judge.ts';
import type { WorkerNews } from './worker.ts';

/** The build fills this in. */
declare const WORKER_FILE: string;

/** All that the engine has found since the page opened, so a position seen before shows at once. */
export function useEngine({ moves, line }: Focus): { findings: Findings; hasFailed: boolean } {
  const [findings, setFindings] = useState<Findings>(new Map());
  const [hasFailed, setHasFailed] = useState(false);
  const worker = useMemo(() => {
    const started = new Worker(new URL(WORKER_FILE, import.meta.url));
    started.addEventListener('error', () => setHasFailed(true));
    started.addEventListener('message', ({ data }: MessageEvent<WorkerNews>) => {
      if (data === 'failed') setHasFailed(true);
      else setFindings((known) => new Map([...known, ...data]));
    });
    return started;
  }, []);
  useLayoutEffect(() => worker.postMessage({ moves, line } satisfies Focus), [worker, moves, line]);
  return { findings, hasFailed };
}
