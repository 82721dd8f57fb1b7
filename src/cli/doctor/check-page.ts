import { explainUnreachable } from '../../app/process/reach-discord.ts';
import { messageOf } from '../../base/message-of.ts';
import { Problem } from '../../base/problem.ts';
import type { Settings } from '../../config/settings.ts';
import { type Application, hasActivity } from '../../discord/application.ts';
import { activityCredentials } from '../../web/activity/credentials.ts';
import { OAuth } from '../../web/activity/oauth.ts';
import { caution, check, report } from './report.ts';
import { type PageAddress, standInForBot, tryPage, trySocket } from './try-page.ts';

const PRIVATE_HOST =
  /^(localhost|\[::1]|.+\.local)$|^(127\.\d+|10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/;

const WHO_MAY_LAUNCH =
  'Until Discord verifies the application, only you, your team and invited testers may launch it, ' +
  'in servers of under 25 members. Everyone else uses the links.';

/** The board page as players reach it, and the Activity that shows it inside Discord. */
export async function checkPage(settings: Settings, application: Application): Promise<void> {
  const { PUBLIC_URL: url, PORT: port } = settings;
  if (!url || !port) {
    const alsoActivity = hasActivity(application) ? ', and so is the Activity' : '';
    console.log(
      `- The board page is off${alsoActivity}. PUBLIC_URL turns it on: see docs/page.md.`,
    );
    return;
  }
  await checkAddress({ url, port, applicationId: application.id });
  await checkActivity(settings, application, url);
}

async function checkAddress(address: PageAddress): Promise<void> {
  const name = `Board page at ${address.url}`;
  let stop: (() => void) | undefined;
  try {
    stop = await standInForBot(address);
    await tryPage(address);
    report(name, false);
    await check("The page's WebSocket", () => trySocket(address));
  } catch (error) {
    const isTaken = `\nIf the bot is not running, another program has port ${address.port}: change PORT.`;
    const mayBeTaken = !stop && messageOf(error).includes('not with the page');
    report(name, messageOf(error) + (mayBeTaken ? isTaken : ''));
  } finally {
    stop?.();
  }
  const { hostname, protocol } = new URL(address.url);
  if (PRIVATE_HOST.test(hostname)) {
    caution(
      'Who can open the page',
      'Only your own machine or network. A tunnel opens it to all: see docs/page.md.',
    );
  } else if (protocol === 'http:') {
    caution(
      'The page is not encrypted',
      "A player's network could take their seat. Use an https address.",
    );
  }
}

async function checkActivity(
  settings: Settings,
  application: Application,
  url: string,
): Promise<void> {
  if (!hasActivity(application)) {
    console.log(
      '- The Activity is off, so the page opens in a browser. To enable it, see docs/page.md.',
    );
    return;
  }
  const credentials = activityCredentials(settings, application);
  if (!credentials) {
    caution(
      'The Activity cannot open',
      'DISCORD_CLIENT_SECRET is not set. Copy it from the OAuth2 page of your application.',
    );
    return;
  }
  // Discord checks the secret before the code, so a code that cannot work grants nothing.
  await check('Client secret', () =>
    new OAuth(credentials).tokenFor('none').catch((error: unknown) => {
      throw error instanceof Problem ? error : explainUnreachable(error);
    }),
  );
  const mapping = url.startsWith('https:')
    ? `Its URL Mappings, which doctor cannot read, must map / to ${url.replace('https://', '')}`
    : 'Its URL Mappings need an https address, and PUBLIC_URL is not one.';
  caution('Activity', `${WHO_MAY_LAUNCH}\n${mapping}`);
}
