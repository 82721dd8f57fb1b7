import { useEffect } from 'preact/hooks';
import type { ChatMessage } from '../discord/model.ts';
import { useChat } from './chat-context.ts';
import { useRemembered } from './remembered.ts';

/** The messages that pinged a person since that person last had their channel open. */
export type UnreadPings = (personId: string) => ChatMessage[];

export function useUnreadPings(): UnreadPings {
  const { viewer, channel, messages } = useChat();
  const [readUntil, setReadUntil] = useRemembered<Record<string, number>>('readUntil', {});
  const here = `${viewer.id}/${channel.id}`;
  const newest = messages.findLast((message) => message.channelId === channel.id)?.createdAt ?? 0;

  useEffect(() => {
    if (newest > (readUntil[here] ?? 0)) setReadUntil({ ...readUntil, [here]: newest });
  });

  return (personId) =>
    messages.filter((message) => {
      const place = `${personId}/${message.channelId}`;
      const unread = place !== here && message.createdAt > (readUntil[place] ?? 0);
      return unread && message.pinged.includes(personId) && message.author.id !== personId;
    });
}
