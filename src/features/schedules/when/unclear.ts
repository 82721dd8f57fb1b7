import type { Text } from '../../../ui/text.ts';

/** Thrown inside the reader, which turns it into its answer. */
export class Unclear extends Error {
  constructor(readonly why: Text) {
    super(why.key);
  }
}

const LONGEST_QUOTE = 20;

/** A piece of what was typed, as code. A backtick cannot be in it, since `fold` drops those. */
export function quoted(written: string): string {
  return `\`${written.slice(0, LONGEST_QUOTE).replace(/\p{C}/gu, '\ufffd')}\``;
}
