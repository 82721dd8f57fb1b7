import { Routes, SnowflakeUtil } from 'discord.js';
import { z } from 'zod';
import type { Api } from '../../discord/api.ts';

/** Discord's clock and this machine's may differ. */
const SKEW_MS = 10_000;

const messagesSchema = z.array(
  z.object({
    author: z.object({ id: z.string() }),
    interaction_metadata: z.unknown().optional(),
    components: z.unknown().optional(),
  }),
);

/**
 * Whether the bot posted a message with this button at about that time. Undefined if Discord did
 * not say. Without Read Message History it finds none.
 */
export async function hasLanded(
  { api, applicationId }: { readonly api: Api; readonly applicationId: string },
  channelId: string,
  buttonId: string,
  triedAt: number,
): Promise<boolean | undefined> {
  const after = `${SnowflakeUtil.generate({ timestamp: Math.floor(triedAt - SKEW_MS) })}`;
  const query = new URLSearchParams({ after, limit: '100' });
  const result = await api({ method: 'GET', route: Routes.channelMessages(channelId), query });
  if (result.status !== 'ok') return result.status === 'refused' ? false : undefined;
  return (messagesSchema.safeParse(result.body).data ?? []).some(
    ({ author, interaction_metadata, components = [] }) =>
      author.id === applicationId &&
      !interaction_metadata &&
      JSON.stringify(components).includes(JSON.stringify(buttonId)),
  );
}
