import {
  ApplicationFlags,
  type ApplicationIntegrationType,
  DiscordAPIError,
  type REST,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { fetchGatewayInfo, type GatewayInfo, PATIENCE_MS } from './logins.ts';

const installSchema = z.object({
  oauth2_install_params: z
    .object({ scopes: z.array(z.string()), permissions: z.string() })
    .nullish(),
});
const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  flags: z.number().optional(),
  bot_public: z.boolean().optional(),
  custom_install_url: z.string().nullish(),
  interactions_endpoint_url: z.string().nullish(),
  /** Its keys are the ways that the application may be installed. */
  integration_types_config: z.record(z.string(), installSchema.nullable()).optional(),
});
const serversSchema = z.array(z.object({ id: z.string() }));
const SERVERS_A_PAGE = 200;

export interface Application extends z.infer<typeof applicationSchema> {
  readonly gateway: GatewayInfo;
}

export const ENDPOINT_IS_SET =
  'Discord sends every click to an Interactions Endpoint URL instead of to this bot. ' +
  'Clear that field on the General Information page of your application.';

/** What Discord knows of the token's application, or undefined if it refuses the token. */
export async function fetchApplication(rest: REST): Promise<Application | undefined> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const application = applicationSchema.parse(
      await rest.get(Routes.currentApplication(), { signal }),
    );
    return { ...application, gateway: await fetchGatewayInfo(rest) };
  } catch (error) {
    // A proxy's own 401 has no code.
    if (error instanceof DiscordAPIError && error.status === 401 && error.code !== undefined)
      return undefined;
    throw error;
  }
}

export function allowsInstall(
  { integration_types_config: ways }: Application,
  way: ApplicationIntegrationType,
): boolean {
  return !ways || way in ways;
}

/** Whether the host has enabled Activities in the developer portal. */
export function hasActivity({ flags = 0 }: Application): boolean {
  return (flags & ApplicationFlags.Embedded) !== 0;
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

export async function isInServer(rest: REST, guildId: string): Promise<boolean> {
  const query = new URLSearchParams({ after: `${BigInt(guildId) - 1n}`, limit: '1' });
  const [first] = serversSchema.parse(await rest.get(Routes.userGuilds(), { query }));
  return first?.id === guildId;
}
