export const DAILY_LOGINS = 1000;

/** What Discord holds about the application itself. A test may change any of it. */
export class Portal {
  loginsLeft = DAILY_LOGINS;
  loginsResetAfterMs = 24 * 60 * 60 * 1000;
  interactionsEndpointUrl: string | undefined;
}
