import type { ComponentChildren, JSX } from 'preact';
import { useChat } from '../chat-context.ts';

const DISCORD_LINK = /^https:\/\/discord\.com\/channels\/(?:\d+|@me)\/(\d+)(?:\/(\d+))?$/;

/** A link to a Discord channel or message stays in the page. Only web addresses become links. */
export function Link(props: {
  href: string;
  class?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { open } = useChat();
  const [, channelId, messageId] = DISCORD_LINK.exec(props.href) ?? [];
  if (channelId) {
    const jump = (event: Event): void => {
      event.preventDefault();
      open(channelId, messageId);
    };
    return (
      <a class={props.class} href={`#${messageId ?? channelId}`} onClick={jump}>
        {props.children}
      </a>
    );
  }
  if (!/^https?:\/\//i.test(props.href)) return <span class={props.class}>{props.children}</span>;
  return (
    <a class={props.class} href={props.href} target="_blank" rel="noreferrer">
      {props.children}
    </a>
  );
}

/** As in Discord, the address of a message shows as its channel's name. */
export function BareLink({ href }: { href: string }): JSX.Element {
  const [, channelId, messageId] = DISCORD_LINK.exec(href) ?? [];
  const channel = useChat().channels.find(({ id }) => id === channelId);
  if (!channel || !messageId) return <Link href={href}>{href}</Link>;
  return (
    <Link class="mention" href={href}>
      #{channel.name} › message
    </Link>
  );
}

export function UserMention({ id }: { id: string }): JSX.Element {
  const { everyone, bot } = useChat();
  const person = [...everyone, bot].find((each) => each.id === id);
  return <span class="mention">@{person?.name ?? 'unknown-user'}</span>;
}

export function RoleMention({ id }: { id: string }): JSX.Element {
  const role = useChat().roles.find((each) => each.id === id);
  return <span class="mention">@{role?.name ?? 'unknown-role'}</span>;
}

export function ChannelMention({ id }: { id: string }): JSX.Element {
  const channel = useChat().channels.find((each) => each.id === id);
  if (!channel) return <span class="mention">#unknown</span>;
  return (
    <Link class="mention" href={`https://discord.com/channels/${channel.guildId ?? '@me'}/${id}`}>
      {channel.kind ? channel.name : `#${channel.name}`}
    </Link>
  );
}
