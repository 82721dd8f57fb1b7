import type { JSX, TargetedMouseEvent } from 'preact';
import { t } from '../words.ts';
import { type Findings, mistakeOf } from './judge.ts';
import type { Study } from './study.ts';
import { lastMover, MISTAKE_MARKS, moveInWords } from './wording.ts';

/** A win on the fourth chip, which is the quickest. */
const TOP_SCORE = 18;
/** In percent of the graph's height. Even the slowest win stands well clear of a draw. */
const MIDDLE = 50;
const SLOWEST_WIN = 16;
const QUICKEST_WIN = 48;

interface Props {
  readonly study: Study;
  readonly findings: Findings;
  readonly onPick: (ply: number) => void;
}

/** From the top: red's wins rise and black's sink, further the sooner they come. */
function heightOf(findings: Findings, moves: string): number {
  const { value = 0, score = 0 } = findings.get(moves) ?? {};
  const size = SLOWEST_WIN + ((QUICKEST_WIN - SLOWEST_WIN) * Math.abs(score)) / TOP_SCORE;
  return MIDDLE - (lastMover(moves) === 'black' ? value : -value) * size;
}

/** Who is winning after each move of the line. A tap or a drag goes to a move. */
export function Graph({ study: { line, moves }, findings, onPick }: Props): JSX.Element {
  const across = (ply: number): number => (100 * ply) / Math.max(1, line.length);
  const points = Array.from({ length: line.length + 1 }, (_, ply) => {
    const played = line.slice(0, ply);
    return { played, x: across(ply), y: heightOf(findings, played) };
  });
  const known = points.filter(({ played }) => findings.has(played));
  const curve = known.map(({ x, y }) => `${x},${y}`).join(' ');
  const area = `${known[0]?.x ?? 0},${MIDDLE} ${curve} ${known.at(-1)?.x ?? 0},${MIDDLE}`;
  const pick = ({ currentTarget, clientX }: TargetedMouseEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.round(((clientX - left) / width) * line.length));
  };
  return (
    <div class="graph" style={{ '--plies': line.length }}>
      <span class="chip red" />
      <span class="chip black" />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: The arrow keys work all over the page. */}
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={t('analyse.graph')}
        aria-valuemin={0}
        aria-valuemax={line.length}
        aria-valuenow={moves.length}
        aria-valuetext={moveInWords(findings, moves)}
        onClick={pick}
        onPointerMove={(event) => event.buttons === 1 && pick(event)}
      >
        {/* Each half shows the part of one shape that lies on its side of a draw. */}
        {(['red', 'black'] as const).map((colour, half) => (
          <svg
            key={colour}
            class={colour}
            viewBox={`0 ${half * MIDDLE} 100 ${MIDDLE}`}
            preserveAspectRatio="none"
            aria-hidden="true"
          >
            <polygon points={area} />
            <polyline points={curve} />
          </svg>
        ))}
        <span class="cursor" style={{ left: `${across(moves.length)}%` }} />
        {points.map(({ played, x, y }) => {
          const mistake = mistakeOf(findings, played);
          return (
            mistake && (
              <span
                key={played}
                class="mistake"
                title={moveInWords(findings, played)}
                style={{ left: `${x}%`, top: `${y}%` }}
              >
                {MISTAKE_MARKS[mistake]}
              </span>
            )
          );
        })}
      </div>
    </div>
  );
}
