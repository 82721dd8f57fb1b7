export interface Row {
  readonly measure: string;
  readonly figures: readonly string[];
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

/** Markdown, padded so that it also reads in a terminal. `columns` names each row's figures. */
export function table(columns: readonly string[], rows: readonly Row[]): string {
  const head = ['Measure', ...columns, 'Target', 'Result'];
  const body = rows.map(({ measure, figures, target }) => [
    measure,
    ...columns.map((_, column) => figures[column] ?? ''),
    ...(target ? [target.text, target.isMet ? 'met' : '**missed**'] : ['', '']),
  ]);
  const widths = head.map((_, column) =>
    Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)),
  );
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export function figure(value: number, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString('en-US', digits);
}
