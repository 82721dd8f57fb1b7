/** Without the spaces round it, or the invisible characters that copying brings along. */
export function tidy(line: string): string {
  return line.replace(/[\0\u200b\u2060\ufeff]/g, '').trim();
}
