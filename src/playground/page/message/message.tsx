import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ChatMessage } from '../../discord/model.ts';
import { Avatar } from '../avatar.tsx';
import { useChat } from '../chat-context.ts';
import { Icon } from '../icon.tsx';
import { Components } from './components.tsx';
import { useKeptFocus } from './keep-focus.ts';
import { Markdown } from './markdown.tsx';
import { Picture } from './picture.tsx';
import { ThreadLink } from './thread-link.tsx';
import { formatTime } from './time-format.ts';

const LOADING = 1 << 7;
const COMPONENTS_V2 = 1 << 15;

export function Message({ message }: { message: ChatMessage }): JSX.Element {
  const { viewer, locale, act } = useChat();
  const article = useKeptFocus();
  const [failure, setFailure] = useState<{ personId: string; error: string | undefined }>();
  const { id, author, content, components, attachments } = message;

  const press = async (customId: string): Promise<void> => {
    setFailure(undefined);
    const { error } = await act({ type: 'click', message: id, customId });
    setFailure({ personId: viewer.id, error });
  };

  const edited = message.editedAt !== undefined && <span class="edited"> (edited)</span>;
  // Under Components V2 an upload shows only where a component refers to it.
  const looseAttachments = message.flags & COMPONENTS_V2 ? [] : attachments;

  return (
    <article
      id={id}
      ref={article}
      class="message"
      tabIndex={-1}
      data-private={message.visibleTo !== undefined}
      data-pinged={message.pinged.includes(viewer.id)}
    >
      <Origin message={message} />
      <Avatar person={author} />
      <header>
        <b>{author.name}</b> {author.bot && <span class="app-tag">APP</span>}{' '}
        <time title={formatTime(message.createdAt, 'F', locale)}>
          {formatTime(message.createdAt, 't', locale)}
        </time>
        {!content && edited}
      </header>
      <div class="message-body stack">
        {(message.flags & LOADING) !== 0 && <p class="thinking">{author.name} is thinking…</p>}
        {content && <Markdown text={content}>{edited}</Markdown>}
        {looseAttachments.map(({ id: key, filename }) => (
          <Picture key={key} url={`attachment://${filename}`} attachments={attachments} />
        ))}
        <Components components={components} attachments={attachments} onPress={press} />
        <ThreadLink messageId={id} />
        {failure?.error && failure.personId === viewer.id && (
          <p class="error" role="alert" ref={reveal}>
            {failure.error}
          </p>
        )}
        {message.visibleTo && (
          <p class="note">
            <Icon name="eye" /> Only you can see this ·{' '}
            <button type="button" onClick={() => void act({ type: 'dismiss', message: id })}>
              Dismiss message
            </button>
          </p>
        )}
      </div>
      {!message.visibleTo && (
        <button
          type="button"
          class="delete"
          aria-label="Delete message"
          title="Delete message"
          onClick={() => void act({ type: 'delete', message: id })}
        >
          <Icon name="bin" />
        </button>
      )}
    </article>
  );
}

/** Under a tall board, the reason that a click failed would lie off screen. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** The line above a message that says what it answers: a command, or a click on another message. */
function Origin({ message }: { message: ChatMessage }): JSX.Element | null {
  const { messages, open } = useChat();
  if (message.command) {
    const { user, name } = message.command;
    return (
      <p class="origin">
        <Avatar person={user} />
        <b>{user.name}</b> used <span class="mention">/{name}</span>
      </p>
    );
  }
  const original = messages.find(({ id }) => id === message.replyTo);
  if (!original) return null;
  return (
    <p class="origin">
      <Avatar person={original.author} />
      <b>{original.author.name}</b>{' '}
      <button type="button" onClick={() => open(original.channelId, original.id)}>
        Click to see message
      </button>
    </p>
  );
}
