import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useChat } from './chat-context.ts';
import { Icon } from './icon.tsx';
import { Message } from './message/message.tsx';
import { useUnseen } from './unseen.ts';
import { Welcome } from './welcome.tsx';

/** A request to scroll to a message, or else to the end. Each new object scrolls once. */
export interface Jump {
  readonly messageId?: string;
}

const NEAR_END_PX = 40;
const FLASH = [{ backgroundColor: 'rgb(88 101 242 / 25%)' }, { backgroundColor: 'transparent' }];

export function MessageList({ jump }: { jump: Jump | undefined }): JSX.Element {
  const { messages, channel, open } = useChat();
  const here = messages.filter(({ channelId }) => channelId === channel.id);
  const newestId = here.at(-1)?.id;
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [unseen, lookForUnseen] = useUnseen(scroller, newestId);

  const follow = (): void => {
    // An empty channel stays at its welcome, which is taller than a small phone.
    const hasMessages = scroller.current?.querySelector('article');
    if (following.current && hasMessages)
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    lookForUnseen();
  };

  // A full channel drops a message for each new one, so its size may not change.
  useLayoutEffect(follow, [newestId]);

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
    lookForUnseen();
  };

  return (
    <>
      <div class="scroller" ref={scroller} onScroll={onScroll}>
        <div class="history">
          <Welcome />
          <div role="log" aria-label={`Messages in ${channel.name}`}>
            {here.map((message) => (
              <Message key={message.id} message={message} />
            ))}
          </div>
        </div>
      </div>
      <div class="new-below">
        {unseen.length > 0 && (
          <button
            type="button"
            onClick={() => open(channel.id, unseen[0] === newestId ? undefined : unseen[0])}
          >
            {unseen.length === 1 ? '1 new message' : `${unseen.length} new messages`}{' '}
            <Icon name="down" />
          </button>
        )}
      </div>
    </>
  );
}
