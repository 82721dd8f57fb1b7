import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Action, Skip } from '../protocol.ts';
import { useChat } from './chat-context.ts';
import { Icon } from './icon.tsx';

const OUTCOME_MS = 5000;

const SKIPS: { skip: Skip; label: string; name: string; done: string }[] = [
  {
    skip: 'day',
    label: 'A day',
    name: 'Let a day pass',
    done: 'Done. It is a day later, for Fours and for everyone here.',
  },
  { skip: 'week', label: 'A week', name: 'Let a week pass', done: 'Done. It is a week later.' },
  {
    skip: 'month',
    label: 'The month',
    name: 'Let the month end',
    done: 'Done. A new month has begun in every time zone.',
  },
  {
    skip: 'countdown',
    label: 'A countdown',
    name: 'Let a countdown run down',
    done: 'Done. A long countdown stops ten minutes short, so press again to end it.',
  },
];

/** Saves waiting for interaction tokens to expire, for a deadline, an event or a season's end. */
export function TimeSkip(): JSX.Element {
  const { act, channel } = useChat();
  const [outcome, setOutcome] = useState<string>();
  const [isPassing, setIsPassing] = useState(false);

  useEffect(() => {
    const timer = outcome ? window.setTimeout(() => setOutcome(undefined), OUTCOME_MS) : undefined;
    return () => window.clearTimeout(timer);
  }, [outcome]);

  const pass = async (action: Action, done: string): Promise<void> => {
    setIsPassing(true);
    const { error } = await act(action).finally(() => setIsPassing(false));
    setOutcome(error ?? done);
  };

  return (
    <div class="time-skip">
      <button
        type="button"
        class="wide"
        onClick={() =>
          void pass(
            { type: 'expire-tokens' },
            'Done. The tokens of all earlier commands and clicks have expired.',
          )
        }
      >
        <Icon name="clock" /> Let 15 minutes pass
      </button>
      {SKIPS.map(({ skip, label, name, done }) => (
        <button
          key={skip}
          type="button"
          aria-label={name}
          title={name}
          aria-disabled={isPassing}
          onClick={() => isPassing || void pass({ type: 'skip', skip, channel: channel.id }, done)}
        >
          {label}
        </button>
      ))}
      <p class="wide" aria-live="polite">
        {(isPassing ? 'Time is passing…' : outcome) ??
          'The first only expires the tokens that Fours edits with. The others skip time.'}
      </p>
    </div>
  );
}
