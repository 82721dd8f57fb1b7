import { useEffect, useState } from 'preact/hooks';
import type { Chat } from '../chat-context.ts';
import { type Suggestion, typingIn } from '../commands/complete.ts';

/** What the bot offers for the option that is being typed, if it has autocomplete. */
export function useBotsSuggestions(text: string, chat: Chat): Suggestion[] {
  const [answer, setAnswer] = useState<{ text: string; suggestions: Suggestion[] }>();
  const channel = chat.channel.id;

  useEffect(() => {
    const typing = typingIn(text, chat);
    let isCurrent = true;
    if (typing) {
      const { head, ...command } = typing;
      void chat.act({ type: 'suggest', channel, ...command }).then(({ choices = [] }) => {
        const suggestions = choices.map(({ name, value }) => ({
          label: name,
          text: `${head}${/\s/.test(`${value}`) ? `"${value}"` : value} `,
        }));
        if (isCurrent) setAnswer({ text, suggestions });
      });
    }
    return () => {
      isCurrent = false;
    };
  }, [text, channel]);

  return answer?.text === text ? answer.suggestions : [];
}
