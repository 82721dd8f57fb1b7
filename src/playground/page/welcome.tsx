import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useChat } from './chat-context.ts';
import { starters } from './commands/starters.ts';
import { Icon } from './icon.tsx';

/** The top of every channel: what to try first. */
export function Welcome(): JSX.Element {
  const chat = useChat();
  const [error, setError] = useState<string>();
  const { channel, bot } = chat;
  const suggestions = starters(chat);

  return (
    <section class="welcome" aria-label="Welcome">
      <span class="welcome-mark">
        <Icon name={channel.parentId ? 'thread' : 'hash'} />
      </span>
      <h2>Welcome to {channel.parentId ? channel.name : `#${channel.name}`}</h2>
      <p>
        Pick a command, or type <kbd>/</kbd> below. You play both sides: switch who you are to
        answer a challenge or take the other turn.
      </p>
      {suggestions.length === 0 && <p>Waiting for {bot.name} to register its commands…</p>}
      <div class="starters">
        {suggestions.map(({ text, description, name, options }) => (
          <button
            key={text}
            type="button"
            class="starter"
            onClick={() => {
              void chat
                .act({ type: 'command', channel: channel.id, name, options })
                .then((result) => setError(result.error));
            }}
          >
            <b>{text}</b> <span>{description}</span>
          </button>
        ))}
      </div>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </section>
  );
}
