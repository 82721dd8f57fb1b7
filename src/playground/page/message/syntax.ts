import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';

type Wrapper = 'strong' | 'em' | 'underline' | 'strikethrough' | 'spoiler' | 'blockQuote';

/** The parser's nodes, which it leaves untyped. */
export type MarkdownNode =
  | { type: 'text' | 'inlineCode' | 'codeBlock'; content: string }
  | { type: Wrapper | 'subtext'; content: MarkdownNode[] }
  | { type: 'heading'; level: number; content: MarkdownNode[] }
  | { type: 'listItem'; marker: string; nested: boolean; content: MarkdownNode[] }
  | { type: 'link' | 'url' | 'autolink'; target: string; content: MarkdownNode[] }
  | { type: 'user' | 'channel' | 'role'; id: string }
  | { type: 'emoji'; name: string; id: string }
  | { type: 'twemoji'; name: string }
  | { type: 'timestamp'; timestamp: string; format?: string }
  | { type: 'slashCommand'; fullName: string }
  | { type: 'guildNavigation'; navigation: string }
  | { type: 'everyone' | 'here' | 'br' | 'newline' };

type Rule = (typeof rulesExtended)[string];

function lineRule(pattern: RegExp, parse: Rule['parse']): Rule {
  return {
    order: SimpleMarkdown.defaultRules.heading.order,
    match: (source, _state, previous) => (/^$|\n$/.test(previous) ? pattern.exec(source) : null),
    parse,
  };
}

// The library has no lists, and misses a heading or small print on the line after a quote.
const parser = SimpleMarkdown.parserFor({
  ...rulesExtended,
  heading: lineRule(/^(#{1,3}) +(.+)\n*/, ([, hashes = '', text = ''], parse, state) => ({
    level: hashes.length,
    content: parse(text.trim(), state),
  })),
  subtext: lineRule(/^-# +(.+)\n?/, ([, text = ''], parse, state) => ({
    content: parse(text, state),
  })),
  listItem: lineRule(
    /^( *)([-*]|\d+\.) +(.+)\n?/,
    ([, indent, marker = '', text = ''], parse, state) => ({
      marker: marker.endsWith('.') ? marker : '•',
      nested: indent !== '',
      content: parse(text, state),
    }),
  ),
});

export function parseMarkdown(text: string): MarkdownNode[] {
  return parser(text, { inline: true }) as MarkdownNode[];
}
