import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { t } from '../words.ts';
import { type Findings, mistakeOf } from './judge.ts';
import { continuations, type Study } from './study.ts';
import { lastMover, MISTAKE_MARKS, moveInWords } from './wording.ts';

interface Props {
  readonly study: Study;
  readonly findings: Findings;
  readonly onPick: (moves: string) => void;
}

/** Not `scrollIntoView`, which on a phone would scroll the board away. */
function revealCurrent(list: HTMLElement): void {
  const { offsetTop = 0, offsetHeight = 0 } =
    list.querySelector<HTMLElement>('[aria-current="true"]') ?? {};
  const least = offsetTop + offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop);
}

/** The main line, with each variation set in under the move that it replaces. */
export function MoveList({ study, findings, onPick }: Props): JSX.Element {
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    if (list.current) revealCurrent(list.current);
  }, [study.moves]);

  const button = (moves: string): JSX.Element => {
    const mistake = mistakeOf(findings, moves);
    return (
      <button
        key={moves}
        type="button"
        aria-label={moveInWords(findings, moves)}
        aria-current={moves === study.moves}
        onClick={() => onPick(moves)}
      >
        <small>{moves.length}</small>
        <span class={`disc ${lastMover(moves)}`}>{moves.slice(-1)}</span>
        {mistake && <span class="mistake">{MISTAKE_MARKS[mistake]}</span>}
      </button>
    );
  };
  const after = (moves: string): JSX.Element[] => {
    const [main, ...others] = continuations(study, moves);
    if (!main) return [];
    const variations = others.map((other) => (
      <div key={other} class="variation">
        {button(other)}
        {after(other)}
      </div>
    ));
    return [button(main), ...variations, ...after(main)];
  };
  return (
    <nav ref={list} class="moves" aria-label={t('analyse.moves')}>
      {study.line ? after('') : <p>{t('analyse.empty')}</p>}
    </nav>
  );
}
