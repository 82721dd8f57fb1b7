import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isMember } from '../discord/places.ts';
import { AutoplaySwitch } from './autoplay-switch.tsx';
import { ChannelList } from './channel-list.tsx';
import { type Chat, ChatContext, useChat } from './chat-context.ts';
import { Composer } from './composer/composer.tsx';
import { sendAction, useView } from './connection.ts';
import { Icon } from './icon.tsx';
import { Languages } from './languages.tsx';
import { type Jump, MessageList } from './message-list.tsx';
import { PersonSwitch } from './person-switch.tsx';
import { PingBadge } from './ping-badge.tsx';
import { useUnreadPings } from './pings.ts';
import { iconOf } from './place-kinds.ts';
import { PlaceNote } from './place-note.tsx';
import { useRemembered } from './remembered.ts';
import { Roles } from './roles.tsx';
import { ThemeToggle } from './theme-toggle.tsx';
import { TimeSkip } from './time-skip.tsx';

export function App(): JSX.Element {
  const [viewerId, setViewerId] = useRemembered('viewer', '');
  const [channelId, setChannelId] = useRemembered('channel', '');
  const [jump, setJump] = useState<Jump>();
  const { view, connected } = useView(viewerId);

  // A switch takes effect at once, while the view on hand is still the previous person's.
  const viewer = view?.people.find(({ id }) => id === viewerId) ?? view?.viewer;
  const channels = view?.channels.filter((each) => viewer && isMember(each, viewer.id)) ?? [];
  const channel = channels.find(({ id }) => id === channelId) ?? channels[0];
  if (!view || !viewer || !channel) return <p class="splash">Connecting to the playground…</p>;

  const chat: Chat = {
    ...view,
    viewer,
    everyone: view.people,
    people: view.people.filter(({ id }) => isMember(channel, id)),
    channels,
    channel,
    commands: channel.commands,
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
  const { channel, viewer, bot, botOnline } = useChat();
  const [menuOpen, setMenuOpen] = useState(false);
  const unreadPings = useUnreadPings();
  const online = props.connected && botOnline;

  return (
    <div class={menuOpen ? 'app menu-open' : 'app'}>
      <aside class="sidebar">
        <p class="brand">
          <img src="/icon.svg" alt="" /> Fours playground
        </p>
        <ChannelList unreadPings={unreadPings} onOpen={() => setMenuOpen(false)} />
        <Roles />
        <Languages />
        <TimeSkip />
        <p class="about">
          The real bot, on a stand-in for Discord. Nothing here leaves your computer.
        </p>
      </aside>
      <header class="top-bar">
        <button
          type="button"
          class="icon-button menu"
          aria-label="Places"
          aria-expanded={menuOpen}
          onClick={() => setMenuOpen(!menuOpen)}
        >
          <Icon name="menu" />
          <PingBadge count={unreadPings(viewer.id).length} />
        </button>
        <h1>
          <Icon name={iconOf(channel)} /> {channel.name}
        </h1>
        <p class={online ? 'presence online' : 'presence'}>
          {bot.name} is {online ? 'online' : 'offline'}
        </p>
        <AutoplaySwitch />
        <ThemeToggle />
      </header>
      <main>
        {!props.connected && (
          <p class="banner" role="status">
            The playground has stopped. Reconnecting…
          </p>
        )}
        <PlaceNote />
        <MessageList key={channel.id} jump={props.jump} />
        <PersonSwitch unreadPings={unreadPings} onSwitch={props.onSwitch} />
        <Composer />
      </main>
    </div>
  );
}
