import type { APIButtonComponent } from 'discord.js';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../icon.tsx';
import { Emoji } from './emoji.tsx';
import { Link } from './links.tsx';

const STYLES: Record<number, string> = { 1: 'primary', 3: 'success', 4: 'danger' };

export function Button(props: {
  button: APIButtonComponent;
  onPress: (customId: string) => Promise<void>;
}): JSX.Element | null {
  const { button, onPress } = props;
  const [unanswered, setUnanswered] = useState(0);
  if ('sku_id' in button) return null;

  const className = `button ${STYLES[button.style] ?? 'secondary'}`;
  const face = (
    <>
      {button.emoji && (
        <span class="button-emoji" aria-hidden={Boolean(button.label)}>
          <Emoji id={button.emoji.id} name={button.emoji.name} />
        </span>
      )}
      {button.label && <span class="button-label">{button.label}</span>}
    </>
  );

  if (button.disabled) {
    return (
      <button type="button" class={className} disabled>
        {face}
      </button>
    );
  }
  if ('url' in button) {
    return (
      <Link class={className} href={button.url}>
        {face}
        <Icon name="external" />
      </Link>
    );
  }

  // It stays pressable while it waits, so the bot gets double clicks as it does from Discord.
  const press = async (): Promise<void> => {
    setUnanswered((count) => count + 1);
    await onPress(button.custom_id);
    setUnanswered((count) => count - 1);
  };
  return (
    <button type="button" class={className} aria-busy={unanswered > 0} onClick={() => void press()}>
      {face}
    </button>
  );
}
