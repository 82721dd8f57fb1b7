import { Install } from './places.ts';

export const DAILY_LOGINS = 1000;

/** What Discord holds about the application itself. A test may change any of it. */
export class Portal {
  /** Each login spends one, and one too many resets the token. */
  loginsLeft = DAILY_LOGINS;
  loginsResetAfterMs = 24 * 60 * 60 * 1000;
  /** How many shards may log in every five seconds. Unset, a restart need not wait. */
  maxConcurrency: number | undefined;
  /** The bot's token no longer works. */
  isTokenReset = false;
  /** The ways that the application may be installed. */
  installs: number[] = [Install.server, Install.user];
  /** What "Add App" asks for, by way of installing. A new application's lack the bot. */
  installParams: Record<string, { scopes: string[]; permissions: string } | undefined> = {
    [Install.server]: { scopes: ['applications.commands'], permissions: '0' },
    [Install.user]: { scopes: ['applications.commands'], permissions: '0' },
  };
  interactionsEndpointUrl: string | undefined;
  hasActivities = false;
  clientSecret = 'stand-in-client-secret-0123456789';
  /** Where Discord's proxy fetches the Activity's `/` from. */
  urlMapping: string | undefined;
}
