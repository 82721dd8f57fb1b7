import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ChannelList } from './channel-list.tsx';
import { type Chat, ChatContext, useChat } from './chat-context.ts';
import { Composer } from './composer/composer.tsx';
import { sendAction, useView } from './connection.ts';
import { Icon } from './icon.tsx';
import { type Jump, MessageList } from './message-list.tsx';
import { PersonSwitch } from './person-switch.tsx';
import { useUnreadPings } from './pings.ts';
import { useRemembered } from './remembered.ts';
import { ThemeToggle } from './theme-toggle.tsx';

export function App(): JSX.Element {
  const [viewerId, setViewerId] = useRemembered('viewer', '');
  const [channelId, setChannelId] = useRemembered('channel', '');
  const [jump, setJump] = useState<Jump>();
  const { view, connected } = useView(viewerId);

  const channel = view?.channels.find(({ id }) => id === channelId) ?? view?.channels[0];
  if (!view || !channel) return <p class="splash">Connecting to the playground…</p>;

  // A switch takes effect at once, while the view on hand is still the previous person's.
  const viewer = view.people.find(({ id }) => id === viewerId) ?? view.viewer;
  const chat: Chat = {
    ...view,
    viewer,
    channel,
    messages: view.messages.filter(({ visibleTo }) => !visibleTo || visibleTo === viewer.id),
    act(action) {
      if (action.type === 'say' || action.type === 'command') setJump({});
      return sendAction(viewer.id, action);
    },
    open(id, messageId) {
      setChannelId(id);
      setJump({ messageId });
    },
  };

  return (
    <ChatContext.Provider value={chat}>
      <Layout connected={connected} jump={jump} onSwitch={setViewerId} />
    </ChatContext.Provider>
  );
}

function Layout(props: {
  connected: boolean;
  jump: Jump | undefined;
  onSwitch: (personId: string) => void;
}): JSX.Element {
  const { channel, bot, botOnline } = useChat();
  const unreadPings = useUnreadPings();
  const online = props.connected && botOnline;

  return (
    <div class="app">
      <aside class="sidebar">
        <p class="brand">
          <img src="/icon.svg" alt="" /> Fours playground
        </p>
        <ChannelList unreadPings={unreadPings} />
        <p class="about">
          The real bot, on a stand-in for Discord. Nothing here leaves your computer.
        </p>
      </aside>
      <header class="top-bar">
        <h1>
          <Icon name={channel.parentId ? 'thread' : 'hash'} /> {channel.name}
        </h1>
        <p class={online ? 'presence online' : 'presence'}>
          {bot.name} is {online ? 'online' : 'offline'}
        </p>
        <ThemeToggle />
      </header>
      <main>
        {!props.connected && (
          <p class="banner" role="status">
            The playground has stopped. Reconnecting…
          </p>
        )}
        <MessageList key={channel.id} jump={props.jump} />
        <PersonSwitch unreadPings={unreadPings} onSwitch={props.onSwitch} />
        <Composer />
      </main>
    </div>
  );
}
