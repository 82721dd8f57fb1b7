import { DiscordSDK } from '@discord/embedded-app-sdk';
import {
  type Session,
  SIGN_IN_PATH,
  type SignedIn,
  type SignInAnswer,
  type SignInRequest,
} from '../../activity/protocol.ts';
import type { Failure } from './trouble.tsx';

/** The SDK gives up on nothing by itself. `person` is for a call that Discord first asks them about. */
const DEADLINE_MS = { discord: 10_000, person: 120_000, bot: 20_000 } as const;

class NoAnswer extends Error {}

function within<T>(ms: number, call: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new NoAnswer()), ms);
    call.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

/** The Discord client that the page is framed in. */
export class Host {
  private readonly sdk: DiscordSDK;
  private signedIn: SignedIn | undefined;
  private authenticated: Promise<unknown> | undefined;

  constructor(private readonly applicationId: string) {
    this.sdk = new DiscordSDK(applicationId, { disableConsoleLogOverride: true });
  }

  /** Call it again for a fresh list of games. It never rejects. */
  async signIn(): Promise<SignedIn | { failure: Failure }> {
    const session = this.signedIn?.session;
    let proof: { session: Session } | { code: string };
    try {
      proof = session ? { session } : await this.authorize();
    } catch (error) {
      return { failure: error instanceof NoAnswer ? 'noAnswer' : 'declined' };
    }
    const answer = await ask({ instanceId: this.sdk.instanceId, ...proof });
    if (!('failure' in answer)) this.signedIn = answer;
    else if (answer.failure === 'refused') this.signedIn = undefined;
    return answer;
  }

  /** Opens an address in the person's browser, if they agree. Rejects if Discord cannot. */
  async openOutside(url: string): Promise<void> {
    const { commands } = this.sdk;
    const access_token = this.signedIn?.session.accessToken;
    // Discord takes this once, and nothing else here needs it.
    this.authenticated ??= commands.authenticate({ access_token });
    await within(DEADLINE_MS.discord, this.authenticated).catch((error: unknown) => {
      this.authenticated = undefined;
      throw error;
    });
    await within(DEADLINE_MS.person, commands.openExternalLink({ url }));
  }

  private async authorize(): Promise<{ code: string }> {
    await within(DEADLINE_MS.discord, this.sdk.ready());
    const asked = this.sdk.commands.authorize({
      client_id: this.applicationId,
      response_type: 'code',
      state: '',
      prompt: 'none',
      scope: ['identify'],
    });
    return within(DEADLINE_MS.person, asked);
  }
}

async function ask(request: SignInRequest): Promise<SignInAnswer> {
  try {
    const response = await fetch(SIGN_IN_PATH, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(DEADLINE_MS.bot),
    });
    const answer = (await response.json()) as SignInAnswer;
    // A proxy may answer in the bot's place.
    return 'failure' in answer || 'session' in answer ? answer : { failure: 'unreachable' };
  } catch {
    return { failure: 'unreachable' };
  }
}
