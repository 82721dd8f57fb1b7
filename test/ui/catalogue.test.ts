import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { ENGLISH, languages, readCatalogue } from '../../src/ui/catalogues.ts';
import { type Files, type Node, nodesOf, readSource } from '../support/source.ts';

type Messages = Record<string, string>;

const CALLEES = ['t', 'text', 'refuse', 'Refusal'];
/** In a parsed message: plain text, and a plural's `#`. */
const NOT_ARGUMENTS = [0, 7];

const english = readCatalogue(ENGLISH) as Messages;
const source = Object.fromEntries(
  Object.entries(readSource()).filter(([path]) => !/^src\/(playground|cli)\//.test(path)),
);

/** Throws if the message does not parse. */
function argumentsOf(message = '') {
  const namesIn = (parts: Node[]): string[] =>
    parts.flatMap(({ type, value, options = {} }) => [
      ...(NOT_ARGUMENTS.includes(type) ? [] : [value]),
      ...Object.values<Node>(options).flatMap((option) => namesIn(option.value)),
    ]);
  const parsed = new IntlMessageFormat(message, ENGLISH, {}, { ignoreTag: true }).getAst();
  return [...new Set(namesIn(parsed))].sort();
}

const nameOf = (node?: Node): string | undefined => node?.name ?? node?.property?.name;

/** What the variables and properties of this name are set to. */
function valuesNamed(name: string | undefined, nodes: Node[]): Node[] {
  return nodes
    .filter(({ id, key }) => name !== undefined && (id ?? key)?.name === name)
    .flatMap(({ init, value }) => init ?? value ?? []);
}

/** Each call that words a message, with the keys that it may give and its arguments' names. */
function callsIn(files: Files, keys: string[]) {
  const everyNode = Object.entries(files).flatMap(([path, text]) => nodesOf(path, text));
  const spelt = new Set(everyNode.map(({ value }) => value).filter((word) => keys.includes(word)));

  function keysOf(node: Node): string[] {
    if (node.type === 'Literal') return keys.filter((key) => key === node.value);
    if (node.type === 'TSAsExpression') return keysOf(node.expression);
    if (node.type === 'ConditionalExpression')
      return [node.consequent, node.alternate].flatMap(keysOf);
    if (node.type !== 'TemplateLiteral') return [];
    // A template stands for the keys that fit it and are spelt out nowhere.
    const parts = node.quasis.map(({ value }: Node) => value.raw.replaceAll('.', '\\.'));
    const pattern = new RegExp(`^${parts.join('[^.]+')}$`);
    return keys.filter((key) => pattern.test(key) && !spelt.has(key));
  }

  const calls = Object.entries(files).flatMap(([path, text]) => {
    const nodes = nodesOf(path, text);
    return nodes
      .filter((node) => CALLEES.includes(nameOf(node.callee) ?? '') && node.arguments.length > 0)
      .flatMap(({ start, arguments: [key, args = { properties: [] }] }) => {
        const variable = nameOf(key);
        // Such a call only hands on what another was given.
        if (variable === 'key' && nameOf(args) === 'args') return [];
        const object = [args, ...valuesNamed(args.name, nodes)].find((node) => node.properties);
        return {
          where: `${path}:${text.slice(0, start).split('\n').length}`,
          keys: (variable ? valuesNamed(variable, everyNode) : [key]).flatMap(keysOf),
          given: (object?.properties.map((each: Node) => nameOf(each.key)) ?? [
            undefined,
          ]) as string[],
        };
      });
  });
  return { calls, spelt };
}

function faultsInSource(files: Files, messages: Messages) {
  const { calls, spelt } = callsIn(files, Object.keys(messages));
  const faults: string[] = [];
  for (const { where, keys, given } of calls) {
    const used = new Set(keys.flatMap((key) => argumentsOf(messages[key])));
    for (const name of used) if (!given.includes(name)) faults.push(`${where} lacks ${name}`);
    for (const name of given) {
      if (!used.has(name)) faults.push(`${where} gives ${name ?? 'hidden arguments'} in vain`);
    }
  }
  const called = new Set(calls.flatMap(({ keys }) => keys));
  for (const key of Object.keys(messages).filter((each) => !called.has(each))) {
    if (!spelt.has(key)) faults.push(`${key} is never used`);
    // It reaches its call as a parameter, and such a call was allowed no arguments above.
    else if (argumentsOf(messages[key]).length > 0) faults.push(`${key} is given no arguments`);
  }
  return faults;
}

const shapeOf = (messages: Messages) =>
  Object.fromEntries(Object.entries(messages).map(([key, text]) => [key, argumentsOf(text)]));

test('every call gives just the arguments that its messages use, and every key is used', () => {
  expect(faultsInSource(source, english)).toEqual([]);
});

test.for(languages)('%s parses, and has the keys and arguments of English', (language) => {
  expect(shapeOf(readCatalogue(language) as Messages)).toEqual(shapeOf(english));
});

test.for(languages)(
  '%s names the same buttons as English, and starts no list by accident',
  (language) => {
    const marksOf = (messages: Messages) =>
      Object.entries(messages).map(([key, text]) => [
        key,
        text.match(/\[\[.*?]]|^(\d+\.|[-*]) /gm)?.sort(),
      ]);
    expect(Object.fromEntries(marksOf(readCatalogue(language) as Messages))).toEqual(
      Object.fromEntries(marksOf(english)),
    );
  },
);

test('a sentence names a button of a board only by its key', () => {
  const labels = Object.entries(english).filter(([key]) =>
    /button\.|accept$|tournament.players/.test(key),
  );
  const named = Object.values(english).flatMap((text) => [...text.matchAll(/\[\[(.*?)]]/g)]);
  expect(named.filter(([, key = '']) => !(key in english))).toEqual([]);
  expect(
    Object.values(english).filter((text) =>
      labels.some(([, label]) => text.includes(`**${label}**`)),
    ),
  ).toEqual([]);
});

test.for(languages)(
  '%s has each plural form that whole numbers need, and every branch',
  (language) => {
    const rules = new Intl.PluralRules(language);
    const needed = new Set(Array.from({ length: 200 }, (_, n) => rules.select(n)));
    const choicesIn = (parts: Node[]): Node[] =>
      parts.flatMap((part) =>
        part.options
          ? [part, ...Object.values<Node>(part.options).flatMap(({ value }) => choicesIn(value))]
          : [],
      );
    const choicesOf = (message = '') =>
      choicesIn(new IntlMessageFormat(message, language, {}, { ignoreTag: true }).getAst());
    const lacking = Object.entries(readCatalogue(language)).flatMap(([key, message]) =>
      choicesOf(message).flatMap(({ value, pluralType, options }) => {
        const inEnglish =
          choicesOf(english[key]).find((choice) => choice.value === value)?.options ?? {};
        // A plural whose wording never varies needs only `other`.
        const forms = Object.keys(options).some((name) => /^(one|few|many)$/.test(name))
          ? [...needed]
          : [];
        return (pluralType ? forms : Object.keys(inEnglish))
          .filter((name) => !options[name])
          .map((name) => `${key}: ${name}`);
      }),
    );
    expect(lacking).toEqual([]);
  },
);

test.for([
  ["t('dice.die', { n: 1 })", ['lacks number', 'gives n in vain']],
  ["ui.t('dice.die')", ['lacks number']],
  ["new Refusal('game.tooMany', { limit })", ['lacks player']],
  ["refuse(isOver ? 'game.isOver' : 'match.spectator')", ['lacks command']],
  [`text(\`match.won.\${how}\`, { winner })`, ['lacks loser']],
  ['text(game.words.won, { player })', ['lacks winner', 'gives player in vain']],
  ["text('game.isOver', { ...more })", ['gives hidden arguments in vain']],
] as const)('a wrong call is caught: %s', ([call, faults]) => {
  expect(faultsInSource({ ...source, 'x.ts': call }, english)).toEqual(
    faults.map((fault) => `x.ts:1 ${fault}`),
  );
});

test.for([
  ['dice.spare', 'Spare', 'dice.spare is never used'],
  ['trouble.bug', 'Sorry, {player}', 'trouble.bug is given no arguments'],
  ['connect4.tied', '{player} tied', 'lacks player'],
  ['dice.die', '{number, plural, other {{face}}}', 'lacks face'],
] as const)('a wrong message is caught: %s as "%s"', ([key, message, fault]) => {
  expect(faultsInSource(source, { ...english, [key]: message }).join()).toContain(fault);
});

test('a message that does not parse is caught', () => {
  expect(() => shapeOf({ 'dice.die': 'Die {number' })).toThrow();
});
