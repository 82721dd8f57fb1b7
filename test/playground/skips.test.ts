import { expect, test } from 'vitest';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { lengthOf } from '../../src/playground/skips.ts';
import { countdown } from '../../src/ui/markdown.ts';
import { MINUTE } from '../support/time.ts';

const counting = (minutes: number, visibleTo?: string) =>
  ({ content: countdown(minutes * MINUTE), components: [], visibleTo }) as unknown as ChatMessage;

test('a countdown goes by public messages, or else by the latest private answer', () => {
  const answers = [counting(20, '1'), counting(40, '1')];
  expect(lengthOf('countdown', 0, [...answers, counting(60)])).toBe(50 * MINUTE);
  expect(lengthOf('countdown', 0, answers)).toBe(30 * MINUTE);
});
