import { DiscordAPIError, type REST, Routes } from 'discord.js';
import { z } from 'zod';

const applicationSchema = z.object({ id: z.string(), name: z.string() });
const gatewaySchema = z.object({ shards: z.int() });

export interface Application extends z.infer<typeof applicationSchema> {
  readonly recommendedShards: number;
}

/** What Discord knows of the token's application, or undefined if it refuses the token. */
export async function fetchApplication(rest: REST): Promise<Application | undefined> {
  try {
    const application = applicationSchema.parse(await rest.get(Routes.currentApplication()));
    const gateway = gatewaySchema.parse(await rest.get(Routes.gatewayBot()));
    return { ...application, recommendedShards: gateway.shards };
  } catch (error) {
    if (error instanceof DiscordAPIError && error.status === 401) return undefined;
    throw error;
  }
}
