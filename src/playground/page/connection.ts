import { useEffect, useState } from 'preact/hooks';
import type { Action, ActionResult, View } from '../protocol.ts';

const RECONNECT_MS = 1000;

/** Follows what one person sees. The last view stays on screen while the server is away. */
export function useView(viewerId: string): { view: View | undefined; connected: boolean } {
  const [view, setView] = useState<View>();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let source: EventSource;
    let retry: number | undefined;
    const connect = (): void => {
      source = new EventSource(`/chat/events?viewer=${encodeURIComponent(viewerId)}`);
      source.onmessage = (event: MessageEvent<string>) => {
        setView(JSON.parse(event.data) as View);
        setConnected(true);
      };
      // Browsers give up on some failures, so the page does its own retrying.
      source.onerror = () => {
        source.close();
        setConnected(false);
        retry = window.setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    return () => {
      source.close();
      window.clearTimeout(retry);
    };
  }, [viewerId]);

  return { view, connected };
}

/** Settles once the bot has answered, or has failed to. Never rejects. */
export async function sendAction(userId: string, action: Action): Promise<ActionResult> {
  try {
    const response = await fetch('/chat/actions', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ user: userId, action }),
    });
    return (await response.json()) as ActionResult;
  } catch {
    return { error: 'The playground is not answering. Is it still running?' };
  }
}
