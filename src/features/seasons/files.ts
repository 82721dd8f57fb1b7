// What each download holds.

import { pointsOf } from '../../records/season-rule.ts';
import { FORGOTTEN, isUser, type Person } from '../../ui/person.ts';
import type { Translator } from '../../ui/text.ts';
import type { Cell } from './csv.ts';
import type { Sheet } from './sheet.ts';
import { placed, type Row } from './table.ts';

export function seasonRows(rows: readonly Row[], ui: Translator): Cell[][] {
  const columns = ['points', 'fromPuzzles', 'fromTournaments', 'solved'] as const;
  return [
    [...headOfPlayer(ui), ...columns.map((column) => ui.t(`download.column.${column}`))],
    ...placed(rows).map(({ place, person, points, earnings }) => {
      const { fromPuzzles, fromTournaments } = earnings ? pointsOf(earnings) : {};
      const solved = earnings && Object.keys(earnings.puzzles).length;
      return [...cellsOfPlayer(place, person, ui), points, fromPuzzles, fromTournaments, solved];
    }),
  ];
}

export function standingRows({ standings }: Sheet, ui: Translator): Cell[][] {
  const columns = ['points', 'games', 'note'] as const;
  return [
    [...headOfPlayer(ui), ...columns.map((column) => ui.t(`download.column.${column}`))],
    ...standings.map(({ place, person, points, games, left }) => [
      ...cellsOfPlayer(place, person, ui),
      points,
      games,
      left && ui.t(`download.note.${left}`),
    ]),
  ];
}

/** A result is in words, since a spreadsheet would take `1-0` for a date. */
export function gameRows({ standings, games = [] }: Sheet, ui: Translator): Cell[][] {
  const columns = ['game', 'round', 'red', 'black', 'result', 'note', 'moves'] as const;
  const nameIn = (row: number): string => plainName(standings[row]?.person ?? FORGOTTEN, ui);
  return [
    columns.map((column) => ui.t(`download.column.${column}`)),
    ...games.map(({ number, round, red, black, result, by, moves }) => [
      number,
      round,
      nameIn(red),
      nameIn(black),
      ui.t(`download.result.${result}`),
      by && ui.t(`download.note.${by}`),
      moves.split('').join(' ') || undefined,
    ]),
  ];
}

function headOfPlayer({ t }: Translator): Cell[] {
  return [t('download.column.place'), t('download.column.player'), t('download.column.mention')];
}

/** A bare id would be rounded to 15 digits. In this form it stays whole, and Discord knows it. */
function cellsOfPlayer(place: number | undefined, person: Person, ui: Translator): Cell[] {
  return [place, plainName(person, ui), isUser(person) ? `<@${person.id}>` : undefined];
}

function plainName({ id, name }: Person, { t }: Translator): string {
  return id === FORGOTTEN.id ? t('person.forgotten') : name;
}
