// One tour of the bot is made in a pseudo-language, where each phrase is a mark that can be worded
// later in any real one. SCREENS_DIR=folder also writes every screen there, for a translator to read.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { nameOfWeekday } from '../../src/features/schedules/when/words.ts';
import { ENGLISH, languages, nameOfLanguage, readCatalogue } from '../../src/ui/catalogues.ts';
import type { Phrase, Translator } from '../../src/ui/text.ts';
import { createTranslator } from '../../src/ui/translator.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import type { Node } from '../support/source.ts';
import { tour } from '../support/tour.ts';

/** A mark is a phrase's place in this list. */
const phrases = vi.hoisted((): string[] => []);
const MARK = /⟦(\d+)⟧/g;

vi.mock('../../src/ui/translator.ts', async (original) => {
  const say = (phrase: Phrase) => {
    if (typeof phrase !== 'object') return `${phrase}`;
    const json = JSON.stringify(phrase);
    if (!phrases.includes(json)) phrases.push(json);
    return `⟦${phrases.indexOf(json)}⟧`;
  };
  const pseudo: Translator = { language: 'en', say, t: (key, args) => say({ key, args }) };
  return { ...(await original<object>()), translatorFor: () => pseudo };
});

/** Words each mark. `change` has the last say on every name and number. */
function worded(
  text: string,
  say: Translator['say'],
  change = (value: string | number, _name: string) => value,
): string {
  const revive = (name: string, value: Node) => {
    if (typeof value === 'object' || name === 'key' || name === 'joinedBy') return value;
    return change(typeof value === 'string' ? worded(value, say, change) : value, name);
  };
  return text.replace(MARK, (_, at) => say(JSON.parse(phrases[at] ?? '', revive)));
}

/** Only what came from outside the catalogue: a phrase's arguments, without those that pick a branch. */
function argumentsOf(phrase: Phrase): string {
  if (typeof phrase !== 'object') return `${phrase}`;
  if ('list' in phrase) return phrase.list.map(argumentsOf).join(' ');
  const isShown = ([name]: [string, Phrase]) =>
    new RegExp(`{${name}(}|, number)`).test(english[phrase.key] ?? '');
  return Object.entries(phrase.args ?? {})
    .filter(isShown)
    .map(([, value]) => argumentsOf(value))
    .join(' ');
}

/** Mentions, emoji, timestamps and addresses. */
const NOT_WORDS = /<(?:@&?|#)\d+>|<:\w+:\d+>|<t:\d+:\w>|https:\/\/[\w./@]+/g;
/** `/settings` lists those that are unset, by the names that are typed. */
const OPTIONS = /`(?:timezone|hour|puzzle_channel|\w+_role)`/g;

function strayWords(text: string, names: string[]) {
  const words = worded(text, argumentsOf)
    .replace(NOT_WORDS, ' ')
    .replace(OPTIONS, ' ')
    .match(/\p{L}[\p{L}\d]*/gu);
  return (words ?? []).filter((word) => !names.includes(word));
}

/** Descriptions, and the names of choices. Commands and options have names that are typed. */
function textsOfCommand({ description, options = [], choices = [] }: Node): string[] {
  return [
    description,
    ...choices.map(({ name }: Node) => name),
    ...options.flatMap(textsOfCommand),
  ];
}

const english = readCatalogue(ENGLISH);
const cleanUps: (() => unknown)[] = [];
let screens: { text: string; isPlain: boolean; labels: string[]; altTexts: string[] }[];
let commands: string[][];
let names: string[];

beforeAll(async () => {
  const seen = await tour((cleanUp) => cleanUps.unshift(cleanUp));
  screens = seen.messages.map((message) => ({
    text: textOf(message),
    isPlain: message.content !== '',
    labels: buttonsOf(message).map(({ label = '' }) => label),
    altTexts: message.attachments.map(({ description = '' }) => description),
  }));
  commands = seen.commands.map(textsOfCommand);
  names = seen.people.map(({ name }) => name);
}, 480_000);

afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

test('all that a player reads comes from the catalogue', () => {
  const texts = new Set([
    ...commands.flat(),
    ...screens.flatMap(({ text, labels, altTexts }) => [text, ...labels, ...altTexts]),
  ]);
  // A game's command is named in "Use /dice", and as a choice of /leaderboard.
  const known = [
    'Fours',
    'connect4',
    'dice',
    'puzzle',
    'settings',
    'reset',
    'tournament',
    // Time zones keep their own names.
    'UTC',
    // A cell that the player typed into /analyse.
    'd1',
    // A weekday's first letter, typed into /tournament.
    't',
    ...Array.from({ length: 7 }, (_, day) => nameOfWeekday(day + 1, ENGLISH)),
    // A crosstable's players.
    'A B',
    ...names,
    ...languages.map(nameOfLanguage),
    // Dates come from `Intl`.
    ...Array.from({ length: 12 }, (_, month) =>
      new Date(2000, month).toLocaleString('en', { month: 'long' }),
    ),
  ].flatMap((name) => name.split(/[^\p{L}\d]+/u));
  expect([...texts].flatMap((text) => strayWords(text, known))).toEqual([]);
});

test('a word outside the catalogue is caught, even as an argument', () => {
  const at = phrases.push(JSON.stringify({ key: 'dice.lastHand', args: { hand: 'Quad' } })) - 1;
  expect(strayWords(`### Ada ⟦${at}⟧ <@1> <t:2:R> wins`, ['Ada'])).toEqual(['Quad', 'wins']);
});

test('the tour meets nearly every message', () => {
  // The tour is of chat. The board page has its own tests, in a browser.
  const page = readdirSync('src/web/page', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => readFileSync(`src/web/page/${path}`, 'utf8'))
    .join();
  const keys = Object.keys(english).filter(
    (key) =>
      !key.startsWith('page.') &&
      !(key.startsWith('analyse.') && page.includes(key.split('.').slice(0, 2).join('.'))),
  );
  const unseen = keys.filter((key) => !phrases.some((json) => json.includes(`"${key}"`)));
  // What is left is mostly outages and rare positions.
  expect(unseen.length / keys.length, `The tour misses ${unseen.join(', ')}`).toBeLessThan(0.15);
});

/** Numbers that the rules keep to one digit. */
const SMALL = ['number', 'column', 'row', 'face'];
/** The longest name that Discord allows, with every character escaped. */
const LONGEST_NAME = '\\_'.repeat(32);
/** Three buttons fit across a phone, or two long ones. Discord's own limit is 80. */
const LONGEST_LABEL = 28;

test.for(languages)(
  "every screen in %s keeps to Discord's limits, with the longest names and numbers",
  (language) => {
    const { say } = createTranslator(language);
    const anyName = new RegExp(`\\b(${names.join('|')})\\b`, 'g');
    const longest = (text: string) =>
      worded(text, say, (value, name) =>
        typeof value === 'number' && !SMALL.includes(name) ? 9_999_999 : value,
      ).replace(anyName, LONGEST_NAME);
    const over = (limit: number, texts: string[]) =>
      [...new Set(texts)].map(longest).filter(({ length }) => length > limit);

    expect(
      over(
        4000,
        screens.map(({ text }) => text),
      ),
    ).toEqual([]);
    expect(
      over(
        2000,
        screens.filter(({ isPlain }) => isPlain).map(({ text }) => text),
      ),
    ).toEqual([]);
    expect(
      over(
        LONGEST_LABEL,
        screens.flatMap(({ labels }) => labels),
      ),
    ).toEqual([]);
    expect(
      over(
        1024,
        screens.flatMap(({ altTexts }) => altTexts),
      ),
    ).toEqual([]);
    expect(over(100, commands.flat())).toEqual([]);
    expect(
      over(
        8000,
        commands.map((texts) => texts.join('')),
      ),
    ).toEqual([]);

    if (!process.env.SCREENS_DIR) return;
    const pages = screens.map(({ text, labels, altTexts }) => {
      const page = [
        text,
        ...altTexts.map((alt) => `(picture: ${alt})`),
        labels.map((label) => `[${label}]`).join(' '),
      ];
      return worded(page.join('\n'), say)
        .replace(/^(#+ )?(<:\w+:\d+> ?){7}\n/gm, '')
        .replace(NOT_WORDS, (code) =>
          code.replace(/\d{5,}/g, '1').replace(/^<:(.+)_\w+:1>$/, ':$1:'),
        );
    });
    writeFileSync(
      join(process.env.SCREENS_DIR, `${language}.txt`),
      unlikeEarlier(pages).join('\n\n'),
    );
  },
);

/** Leaves out the pages that say nothing new but for their numbers. */
function unlikeEarlier(pages: string[]) {
  const seen = new Set<string>();
  return pages.filter((page) => {
    const before = seen.size;
    for (const line of page.split('\n'))
      seen.add(line.replace(/<[^>]*>|:\w+:|Ada|Ben|Cleo|Guest|[^\p{L}]/gu, ''));
    return seen.size > before;
  });
}
