import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Action } from '../../protocol.ts';
import { type Chat, useChat } from '../chat-context.ts';
import { complete, type Suggestion } from '../commands/complete.ts';
import { parseCommand } from '../commands/parse.ts';
import { Icon } from '../icon.tsx';
import { SUGGESTIONS_ID, SuggestionList, suggestionId } from './suggestion-list.tsx';
import { useBotsSuggestions } from './use-bots-suggestions.ts';

export function Composer(): JSX.Element {
  const chat = useChat();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const [listOpen, setListOpen] = useState(true);
  const [arrowedTo, setArrowedTo] = useState<number>();

  const fromBot = useBotsSuggestions(text, chat);
  const offered = fromBot.length > 0 ? fromBot : complete(text, chat);
  const suggestions = listOpen ? offered : [];
  const draft = readDraft(text, chat);
  // Enter takes the highlighted suggestion, so a finished command has none until an arrow is pressed.
  const active = arrowedTo ?? ('error' in draft ? 0 : -1);
  const highlighted = suggestions[active];

  // On a touch screen, focus would raise the keyboard over the welcome.
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) input.current?.focus();
  }, []);

  const edit = (next: string): void => {
    setText(next);
    setError(undefined);
    setListOpen(true);
    setArrowedTo(undefined);
  };

  const accept = (suggestion: Suggestion): void => {
    edit(suggestion.text);
    input.current?.focus();
  };

  const send = async (): Promise<void> => {
    if (text.trim() === '') return;
    if ('error' in draft) {
      setListOpen(false);
      setError(draft.error);
      return;
    }
    edit('');
    const result = await chat.act(draft);
    if (!result.error) return;
    setText((typedSince) => typedSince || text);
    setListOpen(false);
    setError(result.error);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const [first] = suggestions;
    if (event.isComposing) return;
    if (!first) {
      if (event.key === 'ArrowDown') setListOpen(true);
      return;
    }
    if (event.key === 'ArrowDown') setArrowedTo((active + 1) % suggestions.length);
    else if (event.key === 'ArrowUp') setArrowedTo((active > 0 ? active : suggestions.length) - 1);
    else if (event.key === 'Tab' && !event.shiftKey) accept(highlighted ?? first);
    else if (event.key === 'Enter' && highlighted) accept(highlighted);
    else if (event.key === 'Escape') setListOpen(false);
    else return;
    event.preventDefault();
  };

  return (
    <form
      class="composer"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      <SuggestionList suggestions={suggestions} active={active} onAccept={accept} />
      {error && (
        <p id="composer-error" class="error" role="alert">
          {error}
        </p>
      )}
      <div class="composer-box">
        <input
          ref={input}
          type="text"
          role="combobox"
          aria-label="Message"
          aria-autocomplete="list"
          aria-expanded={suggestions.length > 0}
          aria-controls={SUGGESTIONS_ID}
          aria-activedescendant={highlighted && suggestionId(active)}
          aria-describedby={error && 'composer-error'}
          placeholder="Chat, or type / to play"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="send"
          maxLength={2000}
          value={text}
          onInput={(event) => edit(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onFocus={() => setListOpen(true)}
          onBlur={() => setListOpen(false)}
        />
        <button type="submit" class="icon-button" aria-label="Send" disabled={text.trim() === ''}>
          <Icon name="send" />
        </button>
      </div>
    </form>
  );
}

function readDraft(text: string, chat: Chat): Action | { error: string } {
  const channel = chat.channel.id;
  if (!text.trimStart().startsWith('/')) {
    return { type: 'say', channel, text: withMentions(text.trim(), chat) };
  }
  const parsed = parseCommand(text, chat);
  return 'error' in parsed ? parsed : { type: 'command', channel, ...parsed };
}

/** Turns `@Ben` into a real mention, as Discord's composer does. */
function withMentions(text: string, { people, bot }: Chat): string {
  return text.replace(/(?<!\S)@(\w+)/g, (written, name: string) => {
    const person = [...people, bot].find((each) => each.name.toLowerCase() === name.toLowerCase());
    return person ? `<@${person.id}>` : written;
  });
}
