import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Avatar } from '../avatar.tsx';
import type { Suggestion } from '../commands/complete.ts';

export const SUGGESTIONS_ID = 'suggestions';

export function suggestionId(index: number): string {
  return `suggestion-${index}`;
}

export function SuggestionList(props: {
  suggestions: readonly Suggestion[];
  /** The index of the highlighted one, or -1. */
  active: number;
  onAccept: (suggestion: Suggestion) => void;
}): JSX.Element {
  const { suggestions, active, onAccept } = props;

  useEffect(() => {
    document.getElementById(suggestionId(active))?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  return (
    <div class="suggestions" hidden={suggestions.length === 0}>
      <div id={SUGGESTIONS_ID} role="listbox" aria-label="Suggestions">
        {suggestions.map((suggestion, index) => (
          <button
            key={suggestion.text}
            id={suggestionId(index)}
            type="button"
            role="option"
            class="suggestion"
            tabIndex={-1}
            aria-selected={index === active}
            // Focus stays in the composer, so a phone keeps its keyboard up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onAccept(suggestion)}
          >
            {suggestion.person && <Avatar person={suggestion.person} />}
            <b>{suggestion.label}</b> <span class="detail">{suggestion.detail}</span>
          </button>
        ))}
      </div>
      <p class="keys" aria-hidden="true">
        <kbd>↑</kbd> <kbd>↓</kbd> choose · <kbd>Tab</kbd> complete · <kbd>Enter</kbd>{' '}
        {active < 0 ? 'send' : 'pick'} · <kbd>Esc</kbd> close
      </p>
    </div>
  );
}
