import { useEffect, useState } from 'preact/hooks';
import { type Fault, readMoves } from '../../../games/connect4/analysis/read-moves.ts';
import { goTo, mainLineThrough, type Study, studyOf } from './study.ts';

/** Browsers refuse a page that rewrites its address as fast as a held key repeats. */
const SAVE_AFTER_MS = 300;

export interface Refusal {
  readonly written: string;
  readonly fault: Fault;
}

interface State {
  readonly study: Study;
  readonly refusal?: Refusal;
}

export type Change = (change: (study: Study) => Study) => void;

interface Controls {
  readonly change: Change;
  /** For a change that loses moves: the browser's Back button undoes it. */
  readonly replace: (study: Study) => void;
  readonly load: (written: string) => void;
}

/** The address names one line. The variations are kept in the tab's history, and outlive a reload. */
function fromAddress(): State {
  if (history.state) return { study: history.state as Study };
  const query = new URLSearchParams(location.search);
  const written = query.get('moves') ?? '';
  const { moves, fault } = readMoves(written);
  if (fault) return { study: studyOf(''), refusal: { written, fault } };
  const at = query.get('at') ?? '';
  return { study: studyOf(moves, /^\d+$/.test(at) ? Number(at) : undefined) };
}

function addressOf({ line, moves }: Study): URL {
  const address = new URL(location.href);
  address.searchParams.set('moves', line);
  if (moves === line) address.searchParams.delete('at');
  else address.searchParams.set('at', `${moves.length}`);
  return address;
}

export function useStudy(): State & Controls {
  const [{ study, refusal }, setState] = useState(fromAddress);
  const save = (): void => history.replaceState(study, '', addressOf(study));
  useEffect(() => {
    const timer = refusal ? undefined : setTimeout(save, SAVE_AFTER_MS);
    const restore = (): void => {
      clearTimeout(timer);
      setState(fromAddress());
    };
    addEventListener('popstate', restore);
    return () => {
      clearTimeout(timer);
      removeEventListener('popstate', restore);
    };
  }, [study, refusal]);

  const change: Change = (next) => setState((state) => ({ study: next(state.study) }));
  const replace = (next: Study): void => {
    save();
    history.pushState(next, '', addressOf(next));
    setState({ study: next });
  };
  const load = (written: string): void => {
    const { moves, fault } = readMoves(written);
    if (fault) setState({ study, refusal: { written, fault } });
    else if (mainLineThrough(study, moves) === undefined) replace(studyOf(moves));
    else change((latest) => goTo(latest, moves));
  };
  return { study, refusal, change, replace, load };
}
