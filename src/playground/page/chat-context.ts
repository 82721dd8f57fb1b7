import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Channel } from '../discord/model.ts';
import type { Action, ActionResult, View } from '../protocol.ts';

export interface Chat extends View {
  /** The open channel. */
  readonly channel: Channel;
  /** Does something as the viewer. */
  readonly act: (action: Action) => Promise<ActionResult>;
  /** Opens a channel, at one of its messages if given. */
  readonly open: (channelId: string, messageId?: string) => void;
}

export const ChatContext = createContext<Chat | undefined>(undefined);

export function useChat(): Chat {
  const chat = useContext(ChatContext);
  if (!chat) throw new Error('useChat needs a ChatContext above it');
  return chat;
}
