import type { RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** So much of a message must show for it to count as seen. */
const GLIMPSE_PX = 64;

/**
 * The ids of the messages that came after `newestId` and have not been in view yet, and a function
 * that looks again.
 */
export function useUnseen(
  scroller: RefObject<HTMLElement | null>,
  newestId = '0',
): [string[], () => void] {
  const seenUpTo = useRef(BigInt(newestId));
  const [unseen, setUnseen] = useState<string[]>([]);

  const look = (): void => {
    if (!scroller.current) return;
    const { bottom } = scroller.current.getBoundingClientRect();
    const below: string[] = [];
    for (const article of scroller.current.querySelectorAll('article')) {
      if (BigInt(article.id) <= seenUpTo.current) continue;
      const { top, height } = article.getBoundingClientRect();
      if (top + Math.min(height, GLIMPSE_PX) > bottom) below.push(article.id);
      else seenUpTo.current = BigInt(article.id);
    }
    setUnseen((before) => (before.join() === below.join() ? before : below));
  };
  return [unseen, look];
}
