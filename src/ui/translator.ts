import { type Formatters, IntlMessageFormat } from 'intl-messageformat';
import { ENGLISH, languages, readCatalogue } from './catalogues.ts';
import type { Args, Joiner, MessageKey, Phrase, Translator } from './text.ts';

/** `{net, number, signed}` gives +3, 0 or -3. */
const FORMATS = { number: { signed: { signDisplay: 'exceptZero', useGrouping: false } } } as const;

/** Discord borrows a command's descriptions in the same way. */
const STAND_INS: Readonly<Record<string, string>> = { 'es-419': 'es-ES' };

/** Several games' worth. All of every catalogue would not fit a small host. */
const MOST_COMPILED = 100;

/** By default each message makes its own, and each of those is large. */
const formatters: Formatters = {
  getPluralRules: shared((...args) => new Intl.PluralRules(...args)),
  getNumberFormat: shared(
    (locale, options) => new Intl.NumberFormat(locale, options as Intl.NumberFormatOptions),
  ),
  getDateTimeFormat: shared((...args) => new Intl.DateTimeFormat(...args)),
};

/** `[[button.join]]` stands for the label of a button on a public message. */
const BUTTON_LABEL = /\[\[([\w.-]+)]]/g;

/** A language's messages, with every argument already in words. */
interface Phrasebook {
  readonly language: string;
  readonly format: (key: MessageKey, values?: Record<string, string | number>) => string;
  readonly lists: Readonly<Record<Joiner, Intl.ListFormat>>;
}

const phrasebookOf = shared(openPhrasebook);

/**
 * A locale that has no catalogue gets English. A private answer names a board's buttons in the
 * board's own language.
 */
export function translatorFor(locale = ENGLISH, boardLocale = locale): Translator {
  return translatorOf(phrasebookOf(languageOf(locale)), phrasebookOf(languageOf(boardLocale)));
}

/** For one use: its catalogue is not kept in memory. */
export function createTranslator(language: string): Translator {
  const phrasebook = openPhrasebook(language);
  return translatorOf(phrasebook, phrasebook);
}

function translatorOf({ language, format, lists }: Phrasebook, labels: Phrasebook): Translator {
  function t(key: MessageKey, args: Args = {}): string {
    const values: Record<string, string | number> = {};
    for (const [name, value] of Object.entries(args)) {
      values[name] = typeof value === 'object' ? say(value) : value;
    }
    return format(key, values).replace(BUTTON_LABEL, (_, label: MessageKey) =>
      labels.format(label),
    );
  }

  function say(phrase: Phrase): string {
    if (typeof phrase !== 'object') return `${phrase}`;
    if ('key' in phrase) return t(phrase.key, phrase.args);
    return lists[phrase.joinedBy].format(phrase.list.map(say));
  }

  return { language, t, say };
}

export function languageOf(locale: string): string {
  return [locale, STAND_INS[locale]].find((name) => name && languages.includes(name)) ?? ENGLISH;
}

function openPhrasebook(language: string): Phrasebook {
  const catalogue = readCatalogue(language);
  // British lists have no comma before their last item.
  const locale = language === ENGLISH ? 'en-GB' : language;
  const compiled = new Map<MessageKey, IntlMessageFormat>();
  return {
    language,
    lists: {
      and: new Intl.ListFormat(locale, { type: 'conjunction' }),
      or: new Intl.ListFormat(locale, { type: 'disjunction' }),
      commas: new Intl.ListFormat(locale, { type: 'conjunction', style: 'narrow' }),
    },
    format(key, values) {
      const source = catalogue[key];
      if (source === undefined) return phrasebookOf(ENGLISH).format(key, values);
      const message =
        compiled.get(key) ??
        new IntlMessageFormat(source, locale, FORMATS, { ignoreTag: true, formatters });
      if (compiled.size === MOST_COMPILED) compiled.clear();
      compiled.set(key, message);
      return message.format(values) as string;
    },
  };
}

function shared<A extends unknown[], T>(make: (...args: A) => T): (...args: A) => T {
  const made = new Map<string, T>();
  return (...args) => {
    const name = JSON.stringify(args);
    const value = made.get(name) ?? make(...args);
    made.set(name, value);
    return value;
  };
}
