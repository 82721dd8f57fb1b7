import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useChat } from './chat-context.ts';
import { Icon } from './icon.tsx';

const OUTCOME_MS = 5000;

/** Expires every interaction token, which takes Discord fifteen minutes. */
export function TimeSkip(): JSX.Element {
  const { act } = useChat();
  const [outcome, setOutcome] = useState<string>();

  useEffect(() => {
    const timer = outcome ? window.setTimeout(() => setOutcome(undefined), OUTCOME_MS) : undefined;
    return () => window.clearTimeout(timer);
  }, [outcome]);

  const skip = async (): Promise<void> => {
    const { error } = await act({ type: 'expire-tokens' });
    setOutcome(error ?? 'Done. The tokens of all earlier commands and clicks have expired.');
  };

  return (
    <div class="time-skip">
      <button type="button" onClick={() => void skip()}>
        <Icon name="clock" /> Let 15 minutes pass
      </button>
      <p aria-live="polite">
        {outcome ??
          'Expires the tokens that Fours edits its replies with. Game clocks do not move.'}
      </p>
    </div>
  );
}
