// Text as people save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending.

import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { getEncoding } from 'encoding-sniffer';
import { Problem } from './problem.ts';

const LONGEST_LINE = 1_000_000;
const TOO_LONG = 'A line is over the limit of 1,000,000 characters. Is this the right file?';

/** With no mark, UTF-16 shows by the zero byte before or after each ASCII character. */
function decoderFor(start: Buffer): TextDecoder {
  const zeroAt = start.subarray(0, 16).indexOf(0);
  const defaultEncoding = ['utf-16be', 'utf-16le'][zeroAt % 2] ?? 'utf-8';
  return new TextDecoder(getEncoding(start, { defaultEncoding, maxBytes: 2 }));
}

/** The whole text, with `\n` for every line ending. */
export function decodeText(buffer: Buffer): string {
  return decoderFor(buffer).decode(buffer).replace(/\r\n?/g, '\n');
}

/** Each line without its ending, blank ones too, as soon as it has arrived. */
export async function* readLines(stream: Readable): AsyncIterable<string> {
  const input = Readable.from(decodeStream(stream));
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } finally {
    // A reader that stops early has no use for the error that closing the stream causes.
    input.on('error', () => {}).destroy();
    stream.destroy();
  }
}

async function* decodeStream(stream: Readable): AsyncIterable<string> {
  let decoder: TextDecoder | undefined;
  let bytes = Buffer.alloc(0);
  let lineLength = 0;
  for await (const chunk of stream) {
    bytes = Buffer.concat([bytes, chunk]);
    // Two bytes show the encoding. Waiting for more would hold back a typed `4`.
    if (!decoder && bytes.length < 2) continue;
    decoder ??= decoderFor(bytes);
    const text = decoder.decode(bytes, { stream: true });
    bytes = Buffer.alloc(0);
    // readline would gather a line until memory ran out.
    for (const [index, part] of text.split(/[\r\n]/).entries()) {
      lineLength = part.length + (index === 0 ? lineLength : 0);
      if (lineLength > LONGEST_LINE) throw new Problem(TOO_LONG);
    }
    // An empty piece between \r and \n would make readline count two line endings.
    if (text) yield text;
  }
  yield decoder?.decode() ?? decodeText(bytes);
}
