import { DiscordAPIError, REST, type RouteLike, Routes } from 'discord.js';
import { z } from 'zod';
import { Problem } from '../../base/problem.ts';
import type { Place } from '../../play/place.ts';

const TIMEOUT_MS = 4000;

const WRONG_SECRET =
  'Discord refuses DISCORD_CLIENT_SECRET. On the OAuth2 page of your application, press Reset Secret, and copy that.';

const tokenSchema = z.object({ access_token: z.string() });
const userSchema = z.object({ id: z.string(), locale: z.string().optional() });
const instanceSchema = z.object({
  users: z.array(z.string()),
  location: z.object({ channel_id: z.string(), guild_id: z.string().nullish() }),
});

export interface Credentials {
  readonly applicationId: string;
  readonly clientSecret: string;
  readonly botToken: string;
  readonly apiUrl: string | undefined;
}

/** Asks Discord who has an Activity open, and where. Each answer is undefined if Discord says no. */
export class OAuth {
  private readonly rest: REST;

  constructor(private readonly credentials: Credentials) {
    const { apiUrl } = credentials;
    this.rest = new REST({
      ...(apiUrl && { api: apiUrl }),
      // A code works only once, and a person is waiting.
      retries: 0,
      timeout: TIMEOUT_MS,
      rejectOnRateLimit: ({ timeToReset, retryAfter }) =>
        Math.max(timeToReset, retryAfter) > TIMEOUT_MS,
    });
  }

  /** Throws a `Problem` if the client secret is wrong. */
  async tokenFor(code: string): Promise<string | undefined> {
    const { applicationId: client_id, clientSecret: client_secret } = this.credentials;
    const form = { client_id, client_secret, grant_type: 'authorization_code', code };
    try {
      const answer = await this.rest.post(Routes.oauth2TokenExchange(), {
        auth: false,
        headers: { 'Content-Type': 'application/x-www-form-urlencoded' },
        body: new URLSearchParams(form).toString(),
        passThroughBody: true,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return tokenSchema.parse(answer).access_token;
    } catch (error) {
      if (!(error instanceof DiscordAPIError)) throw error;
      if (error.code === 'invalid_client') throw new Problem(WRONG_SECRET);
      if (error.status !== 400) throw error;
      return undefined;
    }
  }

  async userOf(accessToken: string): Promise<z.infer<typeof userSchema> | undefined> {
    const user = await this.get(Routes.user(), `Bearer ${accessToken}`, 401);
    return userSchema.optional().parse(user);
  }

  /** Where this instance runs, provided that the user is in it. */
  async placeOf(instanceId: string, userId: string): Promise<Place | undefined> {
    const { applicationId, botToken } = this.credentials;
    const route = `/applications/${applicationId}/activity-instances/${instanceId}` as const;
    const answer = await this.get(route, `Bot ${botToken}`, 404);
    const instance = instanceSchema.optional().parse(answer);
    if (!instance?.users.includes(userId)) return undefined;
    const { channel_id: channelId, guild_id: guildId } = instance.location;
    return { channelId, guildId: guildId ?? undefined };
  }

  private async get(route: RouteLike, Authorization: string, statusOfNo: number): Promise<unknown> {
    try {
      return await this.rest.get(route, {
        auth: false,
        headers: { Authorization },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
    } catch (error) {
      if (error instanceof DiscordAPIError && error.status === statusOfNo) return undefined;
      throw error;
    }
  }
}
