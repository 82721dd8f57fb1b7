import type { JSX } from 'preact';
import { useChat } from './chat-context.ts';
import { Icon } from './icon.tsx';
import { PingBadge } from './ping-badge.tsx';
import type { UnreadPings } from './pings.ts';

export function ChannelList({ unreadPings }: { unreadPings: UnreadPings }): JSX.Element {
  const { channels, channel: current, viewer, open } = useChat();
  const pings = unreadPings(viewer.id);
  const threadsUnderParents = channels
    .filter(({ parentId }) => !parentId)
    .flatMap((parent) => [parent, ...channels.filter(({ parentId }) => parentId === parent.id)]);

  return (
    <nav class="channels" aria-label="Channels">
      {threadsUnderParents.map(({ id, name, parentId }) => (
        <button
          key={id}
          type="button"
          class={parentId ? 'channel thread' : 'channel'}
          aria-current={id === current.id}
          onClick={() => open(id)}
        >
          <Icon name={parentId ? 'thread' : 'hash'} />
          <span class="channel-name">{name}</span>
          <PingBadge count={pings.filter(({ channelId }) => channelId === id).length} />
        </button>
      ))}
    </nav>
  );
}
