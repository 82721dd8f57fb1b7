import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Keeps the keyboard's place when an edit moves, removes or disables the focused button: focus
 * goes to the button with the same label, or else to the element that holds the returned ref.
 */
export function useKeptFocus(): RefObject<HTMLElement | null> {
  const holder = useRef<HTMLElement>(null);
  // Read while rendering, which is the last moment before the edit reaches the DOM.
  const before = document.activeElement;
  const label = holder.current?.contains(before) ? labelOf(before) : undefined;

  useLayoutEffect(() => {
    if (!holder.current || label === undefined) return;
    if (before?.isConnected && !before.matches(':disabled') && labelOf(before) === label) return;
    const buttons = [...holder.current.querySelectorAll<HTMLElement>('.button:enabled')];
    const next = buttons.find((button) => labelOf(button) === label) ?? holder.current;
    next.focus({ preventScroll: true });
  });

  return holder;
}

function labelOf(element: Element | null): string | undefined {
  if (!element?.matches('.button')) return undefined;
  return element.querySelector('.button-label')?.textContent ?? '';
}
