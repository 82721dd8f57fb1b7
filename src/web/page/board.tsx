import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  type Cell,
  COLUMN_NUMBERS,
  isFull,
  type Position,
  positionAfter,
} from '../../games/connect4/rules.ts';
import { t } from './words.ts';

export interface BoardProps {
  readonly moves: string;
  /** Set while a column can be played. Keys 1 to 7 then play too. */
  readonly onDrop?: (column: number) => void;
  readonly hinted?: number;
  /** Shown above a column in place of its number, and added to its name for a screen reader. */
  readonly noteOf?: (
    column: number,
  ) => { readonly shown: ComponentChildren; readonly spoken: string } | undefined;
}

/** Seven buttons. The last move and the winning chips have marks that need no colour. */
export function Board({ moves, onDrop, hinted, noteOf }: BoardProps): JSX.Element {
  const position = positionAfter(moves);
  const mayDrop = (column: number): boolean =>
    !!onDrop && !position.outcome && !isFull(position, column);
  const drop = (column: number): void => {
    if (mayDrop(column)) onDrop?.(column);
  };
  useLayoutEffect(() => {
    const onKey = ({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void => {
      const isTyping = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
      if (/^[1-7]$/.test(key) && !(isTyping || ctrlKey || metaKey || altKey || repeat))
        drop(Number(key));
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    <div class={`board ${position.toMove}-to-move`}>
      {COLUMN_NUMBERS.map((column) => {
        const note = noteOf?.(column);
        const name = t('page.column', { column });
        return (
          // Not `disabled`, which would take the focus away after each move.
          <button
            key={column}
            type="button"
            class={`column${column === hinted ? ' hinted' : ''}`}
            aria-label={note ? `${name}, ${note.spoken}` : name}
            aria-disabled={!mayDrop(column)}
            onClick={() => drop(column)}
          >
            <span class="head">{note?.shown ?? column}</span>
            <Stack position={position} column={column} />
          </button>
        );
      })}
    </div>
  );
}

/** A board that only shows, for a tournament's many games. */
export function SmallBoard({ moves }: { moves: string }): JSX.Element {
  const position = positionAfter(moves);
  return (
    <div class="board small" aria-hidden="true">
      {COLUMN_NUMBERS.map((column) => (
        <div key={column} class="column">
          <Stack position={position} column={column} />
        </div>
      ))}
    </div>
  );
}

function Stack({ position, column }: { position: Position; column: number }): JSX.Element {
  const chips = position.stacks[column - 1] ?? [];
  // The chips that are there when the page opens do not fall.
  const settled = useRef(chips.length);
  settled.current = Math.min(settled.current, chips.length);
  const isAt = (cell: Cell | undefined, row: number): boolean =>
    cell?.column === column && cell.row === row;
  return (
    <span class="stack">
      {chips.map((colour, below) => {
        const marks = [
          below >= settled.current && 'falling',
          isAt(position.last, below + 1) && 'last',
          position.winning.some((cell) => isAt(cell, below + 1)) && 'winning',
        ];
        return (
          <span
            key={below}
            class={['chip', colour, ...marks].filter(Boolean).join(' ')}
            style={{ '--below': below }}
          />
        );
      })}
      {!isFull(position, column) && (
        <span key="ghost" class="chip ghost" style={{ '--below': chips.length }} />
      )}
    </span>
  );
}
