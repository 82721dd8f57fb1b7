import { IntlMessageFormat } from 'intl-messageformat';
import type { MessageKey, Text } from '../../ui/text.ts';

const FORMATS = { number: { signed: { signDisplay: 'exceptZero', useGrouping: false } } } as const;

let messages: Partial<Record<MessageKey, string>> = {};
const compiled = new Map<MessageKey, IntlMessageFormat>();

/** In the link's language, or else the browser's. Call it before anything is drawn. */
export async function loadWords(
  locale = new URLSearchParams(location.search).get('lang'),
  path: 'words' | 'analysis-words' = 'words',
): Promise<void> {
  const wanted = encodeURIComponent([locale ?? [], navigator.languages].flat().join());
  const words = (await (await fetch(`${path}?for=${wanted}`)).json()) as {
    language: string;
    messages: typeof messages;
  };
  ({ messages } = words);
  compiled.clear();
  document.documentElement.lang = words.language;
}

export function language(): string {
  return document.documentElement.lang;
}

export function t(key: MessageKey, args?: Record<string, string | number>): string {
  return say({ key, args });
}

/** Plain text: chat's bold and code marks are taken off the sentence before any name goes in. */
export function say({ key, args }: Text): string {
  const source = (messages[key] ?? '').replace(/\*\*|`/g, '');
  const message =
    compiled.get(key) ?? new IntlMessageFormat(source, language(), FORMATS, { ignoreTag: true });
  compiled.set(key, message);
  return message.format(args) as string;
}

/** The address of another page of the site, in the same language. */
export function pageUrl(path: string, query: Record<string, string> = {}, pass?: string): string {
  return `${path}?${new URLSearchParams({ ...query, lang: language() }).toString()}${pass ? `#${pass}` : ''}`;
}
