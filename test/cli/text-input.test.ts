import { PassThrough, Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { decodeText, readLines } from '../../src/base/text-input.ts';

const ENCODINGS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16 LE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-16 BE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

async function linesIn(bytes: Buffer, chunkSize = 1024) {
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += chunkSize)
    chunks.push(bytes.subarray(at, at + chunkSize));
  const lines: string[] = [];
  for await (const line of readLines(Readable.from(chunks))) lines.push(line);
  return lines;
}

describe.each(Object.entries(ENCODINGS))('%s', (_, encode) => {
  const LINES = ['4453 “naïve” 中 🔴', '', '44'];

  test.each(['\n', '\r\n', '\r'])('with lines that end in %j', async (ending) => {
    const text = LINES.join(ending);
    expect(decodeText(encode(text))).toBe(LINES.join('\n'));
    for (const chunkSize of [1, 2, 3, 1024]) {
      expect(await linesIn(encode(text), chunkSize)).toEqual(LINES);
      expect(await linesIn(encode(text + ending), chunkSize)).toEqual(LINES);
    }
  });

  test('with nothing in it', async () => {
    expect(decodeText(encode(''))).toBe('');
    expect(await linesIn(encode(''))).toEqual([]);
  });
});

test('a single byte is a line', async () => {
  expect(await linesIn(Buffer.from('4'))).toEqual(['4']);
});

test.each(['4', '\0'])('an endless line of %j is refused', async (character) => {
  const endless = new Readable({ read: () => endless.push(character.repeat(65_536)) });
  await expect(readLines(endless)[Symbol.asyncIterator]().next()).rejects.toThrow('1,000,000');
});

test('the limit is for each line, not for the file', async () => {
  const line = '4'.repeat(1_000_000);
  expect(await linesIn(Buffer.from(`${line}\r${line}\n`), 65_536)).toHaveLength(2);
});

test('a line arrives before the stream ends', async () => {
  const stream = new PassThrough();
  stream.write('4\r');
  const lines = readLines(stream)[Symbol.asyncIterator]();
  expect((await lines.next()).value).toBe('4');
  stream.end('\n45');
  expect((await lines.next()).value).toBe('45');
});
