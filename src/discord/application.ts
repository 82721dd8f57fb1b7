import { ApplicationIntegrationType, DiscordAPIError, type REST, Routes } from 'discord.js';
import { z } from 'zod';

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Its keys are the ways that the application may be installed. */
  integration_types_config: z.record(z.string(), z.unknown()).optional(),
});
const serversSchema = z.array(z.object({ id: z.string() }));
const SERVERS_A_PAGE = 200;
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

export function allowsUserInstall({ integration_types_config: ways }: Application): boolean {
  return !ways || ApplicationIntegrationType.UserInstall in ways;
}

export async function fetchServerIds(rest: REST): Promise<Set<string>> {
  const ids = new Set<string>();
  for (let after: string | undefined = '0'; after !== undefined; ) {
    const query: URLSearchParams = new URLSearchParams({ after, limit: `${SERVERS_A_PAGE}` });
    const page = serversSchema.parse(await rest.get(Routes.userGuilds(), { query }));
    for (const { id } of page) ids.add(id);
    after = page.at(SERVERS_A_PAGE - 1)?.id;
  }
  return ids;
}
