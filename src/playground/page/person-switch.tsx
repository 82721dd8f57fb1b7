import type { JSX } from 'preact';
import { Avatar } from './avatar.tsx';
import { useChat } from './chat-context.ts';
import { PingBadge } from './ping-badge.tsx';
import type { UnreadPings } from './pings.ts';

export function PersonSwitch(props: {
  unreadPings: UnreadPings;
  onSwitch: (personId: string) => void;
}): JSX.Element {
  const { everyone, viewer } = useChat();
  return (
    <section class="people" aria-labelledby="you-are">
      <span id="you-are">You are</span>
      {everyone.map((person, index) => (
        <button
          key={person.id}
          type="button"
          class="person"
          title={person.isManager ? `${person.name} manages the server` : undefined}
          aria-pressed={person.id === viewer.id}
          onClick={() => props.onSwitch(person.id)}
        >
          <Avatar person={person} />
          <span class="person-text">
            <b>{person.name}</b> <small>{index < 2 ? 'player' : 'spectator'}</small>
          </span>
          <PingBadge count={props.unreadPings(person.id).length} />
        </button>
      ))}
    </section>
  );
}
