import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Brief } from '../../../games/connect4/review/brief.ts';
import type { Findings } from './judge.ts';
import type { Taught, Wanted, WorkerNews } from './worker.ts';

/** The build fills this in. */
declare const WORKER_FILE: string;

/** All that the engine has found since the page opened, so a position seen before shows at once. */
export function useEngine({ moves, line, game }: Wanted): {
  findings: Findings;
  briefs: readonly Brief[];
  hasFailed: boolean;
} {
  const [taught, setTaught] = useState<Taught>();
  const [findings, setFindings] = useState<Findings>(new Map());
  const [hasFailed, setHasFailed] = useState(false);
  const worker = useMemo(() => {
    const started = new Worker(new URL(WORKER_FILE, import.meta.url));
    started.addEventListener('error', () => setHasFailed(true));
    started.addEventListener('message', ({ data }: MessageEvent<WorkerNews>) => {
      if (data === 'failed') setHasFailed(true);
      else if ('briefs' in data) setTaught(data);
      else setFindings((known) => new Map([...known, ...data]));
    });
    return started;
  }, []);
  useLayoutEffect(
    () => worker.postMessage({ moves, line, game } satisfies Wanted),
    [worker, moves, line, game?.moves],
  );
  const briefs = taught && taught.moves === game?.moves ? taught.briefs : [];
  return { findings, briefs, hasFailed };
}
