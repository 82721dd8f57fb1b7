import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useChat } from './chat-context.ts';
import { Message } from './message/message.tsx';
import { Welcome } from './welcome.tsx';

/** A request to scroll to a message, or else to the end. Each new object scrolls once. */
export interface Jump {
  readonly messageId?: string;
}

const NEAR_END_PX = 40;
const FLASH = [{ backgroundColor: 'rgb(88 101 242 / 25%)' }, { backgroundColor: 'transparent' }];

export function MessageList({ jump }: { jump: Jump | undefined }): JSX.Element {
  const { messages, channel } = useChat();
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);

  const follow = (): void => {
    // An empty channel stays at its welcome, which is taller than a small phone.
    const hasMessages = scroller.current?.querySelector('article');
    if (following.current && hasMessages)
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  };

  // Sizes change with new messages and edits, and also when a picture loads or a keyboard opens.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    for (const element of [scroller.current, scroller.current?.firstElementChild]) {
      if (element) observer.observe(element);
    }
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const target = jump?.messageId ? document.getElementById(jump.messageId) : null;
    following.current = !target;
    follow();
    target?.scrollIntoView({ block: 'center' });
    target?.focus({ preventScroll: true });
    target?.animate(FLASH, 2000);
  }, [jump]);

  // Only scrolling up lets go of the end: content that grows under the reader does not.
  const onScroll = (): void => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following.current = true;
    else if (scrollTop < lastTop.current) following.current = false;
    lastTop.current = scrollTop;
  };

  return (
    <div class="scroller" ref={scroller} onScroll={onScroll}>
      <div class="history">
        <Welcome />
        <div role="log" aria-label={`Messages in ${channel.name}`}>
          {messages
            .filter(({ channelId }) => channelId === channel.id)
            .map((message) => (
              <Message key={message.id} message={message} />
            ))}
        </div>
      </div>
    </div>
  );
}
