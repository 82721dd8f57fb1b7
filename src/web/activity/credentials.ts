import type { Settings } from '../../config/settings.ts';
import { type Application, hasActivity } from '../../discord/application.ts';
import type { Credentials } from './oauth.ts';

/** Undefined unless the host has both enabled the Activity and set its secret. */
export function activityCredentials(
  { DISCORD_TOKEN: botToken, DISCORD_CLIENT_SECRET: clientSecret, DISCORD_API_URL }: Settings,
  application: Application,
): Credentials | undefined {
  if (!botToken || !clientSecret || !hasActivity(application)) return undefined;
  return { applicationId: application.id, clientSecret, botToken, apiUrl: DISCORD_API_URL };
}
