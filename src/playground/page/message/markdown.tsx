import type { ComponentChild, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Emoji } from './emoji.tsx';
import { BareLink, ChannelMention, Link, RoleMention, UserMention } from './links.tsx';
import { type MarkdownNode, parseMarkdown } from './syntax.ts';
import { Timestamp } from './timestamp.tsx';

/** Discord's markdown, built as elements so that no text is ever read as HTML. */
export function Markdown(props: { text: string; children?: ComponentChild }): JSX.Element {
  const content = useMemo(() => parseMarkdown(props.text.trim()).map(renderNode), [props.text]);
  return (
    <div class="markdown">
      {content}
      {props.children}
    </div>
  );
}

function renderNode(node: MarkdownNode): ComponentChild {
  switch (node.type) {
    case 'text':
      return node.content;
    case 'br':
    case 'newline':
      return '\n';
    case 'strong':
      return <strong>{node.content.map(renderNode)}</strong>;
    case 'em':
      return <em>{node.content.map(renderNode)}</em>;
    case 'underline':
      return <u>{node.content.map(renderNode)}</u>;
    case 'strikethrough':
      return <s>{node.content.map(renderNode)}</s>;
    case 'spoiler':
      return <span class="spoiler">{node.content.map(renderNode)}</span>;
    case 'inlineCode':
      return <code>{node.content}</code>;
    case 'codeBlock':
      return <pre>{node.content}</pre>;
    case 'blockQuote':
      return <blockquote>{node.content.map(renderNode)}</blockquote>;
    case 'heading':
      return <h3 class={`heading-${node.level}`}>{node.content.map(renderNode)}</h3>;
    case 'subtext':
      return <small class="subtext">{node.content.map(renderNode)}</small>;
    case 'listItem':
      return (
        <div class={node.nested ? 'list-item nested' : 'list-item'}>
          <span class="marker">{node.marker} </span>
          <span>{node.content.map(renderNode)}</span>
        </div>
      );
    case 'link':
      return <Link href={node.target}>{node.content.map(renderNode)}</Link>;
    case 'url':
    case 'autolink':
      return <BareLink href={node.target} />;
    case 'user':
      return <UserMention id={node.id} />;
    case 'channel':
      return <ChannelMention id={node.id} />;
    case 'role':
      return <RoleMention id={node.id} />;
    case 'everyone':
    case 'here':
      return <span class="mention">@{node.type}</span>;
    case 'slashCommand':
      return <span class="mention">/{node.fullName}</span>;
    case 'guildNavigation':
      return <span class="mention">{node.navigation}</span>;
    case 'emoji':
      return <Emoji id={node.id} name={node.name} />;
    case 'twemoji':
      return <Emoji name={node.name} />;
    case 'timestamp':
      return <Timestamp at={Number(node.timestamp) * 1000} format={node.format ?? 'f'} />;
  }
}
