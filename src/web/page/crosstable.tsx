import type { JSX } from 'preact';
import { type Cell, letterAt, MARKS } from '../../features/tournaments/marks.ts';
import type { StandingSnapshot } from '../live/protocol.ts';
import { nameOf } from './names.ts';
import { t } from './words.ts';

interface Props {
  readonly cells: readonly (readonly Cell[])[];
  readonly standings: readonly StandingSnapshot[];
}

/** Letters stand for the players, as in the standings, so that twelve fit on a phone. */
export function Crosstable({ cells, standings }: Props): JSX.Element {
  const heading = (at: number, scope: 'row' | 'col'): JSX.Element => (
    <th scope={scope}>
      <abbr title={nameOf(standings[at] ?? {})}>{letterAt(at)}</abbr>
    </th>
  );
  const cell = (value: Cell): JSX.Element =>
    typeof value === 'number' ? (
      <td>{value}</td>
    ) : (
      <td class={value}>{value !== 'self' && MARKS[value]}</td>
    );
  return (
    <table class="crosstable">
      <caption>{t('tournament.crosstableKey')}</caption>
      <thead>
        <tr>
          <td />
          {cells.map((_, at) => heading(at, 'col'))}
        </tr>
      </thead>
      <tbody>
        {cells.map((row, at) => (
          <tr key={standings[at]?.seed}>
            {heading(at, 'row')}
            {row.map(cell)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
