import type english from '../../locales/en.json';
import type { Sprite } from './screen.ts';

export type MessageKey = keyof typeof english;

/** A sentence that is not in any language yet. */
export interface Text {
  readonly key: MessageKey;
  readonly args?: Args;
}

/** `commas` is the language's shortest form of a list, for a run of numbers or cells. */
export type Joiner = 'and' | 'or' | 'commas';

/** A string is shown as it is, so users' text must be escaped first. */
export type Phrase =
  string | number | Text | { readonly list: readonly Phrase[]; readonly joinedBy: Joiner };

export type Args = Readonly<Record<string, Phrase>>;

export interface Translator {
  readonly language: string;
  readonly t: (key: MessageKey, args?: Args) => string;
  readonly say: (phrase: Phrase) => string;
}

/** What every view draws with. */
export interface Ui extends Translator {
  readonly draw: (sprite: Sprite) => string;
  /** The host serves the board page. */
  readonly hasPage?: boolean;
}

export function text(key: MessageKey, args?: Args): Text {
  return { key, args };
}

export function listed(list: readonly Phrase[], joinedBy: Joiner): Phrase {
  return { list, joinedBy };
}

export function duration(seconds: number): Text {
  if (seconds % 3600 === 0) return text('time.hours', { n: seconds / 3600 });
  if (seconds % 60 === 0) return text('time.minutes', { n: seconds / 60 });
  return text('time.seconds', { n: seconds });
}
