import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Action, ActionResult, Place, SlashCommand, View } from '../protocol.ts';

export interface Chat extends View {
  /** Everyone that the viewer can become. `people` holds only those in the open channel. */
  readonly everyone: View['people'];
  /** The open channel. */
  readonly channel: Place;
  /** Those that the viewer can use in the open channel. */
  readonly commands: readonly SlashCommand[];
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
