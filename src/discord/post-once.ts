import { createHash } from 'node:crypto';
import { Routes, SnowflakeUtil } from 'discord.js';
import { z } from 'zod';
import type { Time } from '../base/time.ts';
import type { Screen } from '../ui/screen.ts';
import type { Api } from './api.ts';
import { type Delivery, type Messages, NONCE_LIFE_MS } from './delivery.ts';

/** Discord's clock and this machine's may differ. */
const SKEW_MS = 10_000;
const LONGEST_NONCE = 25;

const messagesSchema = z.array(
  z.object({
    id: z.string(),
    author: z.object({ id: z.string() }),
    interaction_metadata: z.unknown().optional(),
    content: z.unknown().optional(),
    components: z.unknown().optional(),
  }),
);

export interface PostParts {
  readonly api: Api;
  readonly applicationId: string;
  readonly messages: Messages;
  readonly time: Time;
}

interface OwedPost {
  readonly channelId: string;
  readonly screen: Screen;
  readonly nonce: string;
  /** A button's id, by which it can be found in the channel. Without one it is found by its text. */
  readonly mark?: string;
  /** No try before this has landed. It is stored before the first, and again after each that fails. */
  readonly triedAt: number;
}

export function nonceOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, LONGEST_NONCE);
}

/** One try at a post that must come only once. When its nonce may have lapsed, it looks first. */
export async function postOnce(
  parts: PostParts,
  post: OwedPost,
): Promise<{ delivery: Delivery; triedAt: number }> {
  const { messages, time } = parts;
  let { triedAt } = post;
  if (time.now() - triedAt > NONCE_LIFE_MS) {
    const delivery = await findEarlierTry(parts, post);
    if (delivery) return { delivery, triedAt };
    triedAt = time.now();
  }
  return { delivery: await messages.post(post.channelId, post.screen, post.nonce), triedAt };
}

/** Without Read Message History it finds none. */
async function findEarlierTry(
  { api, applicationId }: PostParts,
  { channelId, screen, mark, triedAt }: OwedPost,
): Promise<Delivery | undefined> {
  const sought = mark ?? screen.blocks.filter((block) => typeof block === 'string').join('\n');
  const after = `${SnowflakeUtil.generate({ timestamp: Math.floor(triedAt - SKEW_MS) })}`;
  const query = new URLSearchParams({ after, limit: '100' });
  const result = await api({ method: 'GET', route: Routes.channelMessages(channelId), query });
  if (result.status !== 'ok') return result.status === 'failed' ? result : undefined;
  const found = messagesSchema
    .safeParse(result.body)
    .data?.find(
      ({ author, interaction_metadata, content, components }) =>
        author.id === applicationId &&
        !interaction_metadata &&
        JSON.stringify([content, components]).includes(JSON.stringify(sought).slice(1, -1)),
    );
  return found && { status: 'shown', messageId: found.id };
}
