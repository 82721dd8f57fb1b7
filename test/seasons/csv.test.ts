import { expect, test } from 'vitest';
import { type Cell, csvOf } from '../../src/features/seasons/csv.ts';

const written = (rows: Cell[][], language = 'en') => Buffer.from(csvOf(rows, language)).toString();
const cell = (value: string) => written([[value]]).slice(2, -3);

test('a file is UTF-8 with a byte order mark, and numbers stay numbers', () => {
  expect(written([[1, 'say "hi", Zoë', undefined, 12]])).toBe('\ufeff1,"say ""hi"", Zoë",,12\r\n');
});

test('where a comma is the decimal mark, semicolons separate', () => {
  expect(written([[1, 'a;b']], 'pt-BR')).toBe('\ufeff1;"a;b"\r\n');
  expect(written([[1, 'a;b']], 'ja')).toBe('\ufeff1,"a;b"\r\n');
});

test.for([
  ['formulas', ['=1+1', '+a', '-a', '@a', '\ta', '\ra', '＝a', '＋a', '－a', '＠a', ' =a']],
  ['numbers', ['007', '1e5', '50%', 'R$ 5', '(5)', '1 000', '１２３', '٣٤', '123456789012345678']],
  ['dates', ['3/4', '1-0', '8pm', 'Sept2', '5 mai', '5 января', 'Mon Jan 4', '3月4日', '4 4 5']],
  ['other values', ['TRUE', 'wahr', '#N/A', "'Ada"]],
] as const)('text that looks like %s gets an apostrophe', ([, values]) => {
  expect(values.map(cell)).toEqual(values.map((value) => `'${value}`));
});

test('any other text is left as it is', () => {
  const names = ['Ada99', 'May', 'José', 'Иван', 'שרה', '李雷', '민준', '🔥Zoë', 'a-b'];
  const all = [...names, '<@123456789012345678>', '4 4 5 3'];
  expect(all.map(cell)).toEqual(all);
});

test('a name holds no formula even if the file is opened with the wrong separator', () => {
  expect(cell('Ada;=SUM(A1),+cmd')).toBe("Ada;'=SUM(A1),'+cmd");
});
