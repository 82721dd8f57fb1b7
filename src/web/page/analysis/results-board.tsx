import type { JSX } from 'preact';
import { VALUE_NAMES } from '../../../games/connect4/levels.ts';
import { isFull, positionAfter } from '../../../games/connect4/rules.ts';
import { Board, type BoardProps } from '../board.tsx';
import { t } from '../words.ts';
import { bestColumns, type Findings, type Verdict, verdictOnColumn } from './judge.ts';
import { verdictInSigns, verdictInWords } from './wording.ts';

const EXAMPLES: readonly Verdict[] = [
  { value: 1, inMoves: 7 },
  { value: 0, inMoves: 0 },
  { value: -1, inMoves: 3 },
];

type Note = ReturnType<NonNullable<BoardProps['noteOf']>>;

interface Props {
  readonly moves: string;
  readonly findings: Findings;
  readonly hasFailed: boolean;
  readonly onDrop: (column: number) => void;
}

/** The board, with each column's result over it. */
export function ResultsBoard({ moves, findings, hasFailed, onDrop }: Props): JSX.Element {
  const position = positionAfter(moves);
  const best = bestColumns(findings, moves);
  const noteOf = (column: number): Note => {
    const note = (badge: JSX.Element, spoken: string): Note => ({
      shown: (
        <span title={spoken}>
          {column}
          {badge}
        </span>
      ),
      spoken,
    });
    if (isFull(position, column)) return note(<span class="verdict" />, t('analyse.full'));
    const verdict = verdictOnColumn(findings, moves, column);
    if (!verdict) {
      if (position.outcome || hasFailed) return undefined;
      return note(<span class="verdict">…</span>, t('analyse.thinking'));
    }
    const result = verdictInWords(verdict);
    const isBest = best.includes(column);
    return note(
      <Badge verdict={verdict} isBest={isBest} />,
      isBest ? t('analyse.best', { result }) : result,
    );
  };
  return <Board moves={moves} onDrop={onDrop} noteOf={noteOf} />;
}

/** A screen reader is given each result in words, so it has no use for this. */
export function Legend(): JSX.Element {
  return (
    <p class="legend" aria-hidden="true">
      {EXAMPLES.map((verdict) => (
        <span key={verdict.value}>
          <Badge verdict={verdict} /> {verdictInWords(verdict)}
        </span>
      ))}
    </p>
  );
}

function Badge({ verdict, isBest }: { verdict: Verdict; isBest?: boolean }): JSX.Element {
  return (
    <span class={`verdict ${VALUE_NAMES[verdict.value]}${isBest ? ' best' : ''}`}>
      {verdictInSigns(verdict)}
    </span>
  );
}
