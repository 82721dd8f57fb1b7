import * as prompts from '@clack/prompts';
import { Routes } from 'discord.js';
import { readSettings } from '../app/load-settings.ts';
import { type Identity, identify } from '../app/process/identify.ts';
import { checkStore } from '../app/store/check-store.ts';
import { messageOf } from '../base/message-of.ts';
import { commandLine, Problem } from '../base/problem.ts';
import { checkRedis, describeFinding, lossesAmong } from '../config/check-redis.ts';
import { UNVERIFIED } from '../config/choose-redis.ts';
import { parseEnv, readEnvText, type Values, writeEnvFile } from '../config/env-file.ts';
import { lastRedis } from '../config/last-store.ts';
import { refuseLoss } from '../config/loss.ts';
import { hasEmbeddedStore } from '../config/open-store.ts';
import { redisAddressName } from '../config/redis-parts.ts';
import { merge, parseSettings, type Settings } from '../config/settings.ts';
import { ENDPOINT_IS_SET } from '../discord/application.ts';
import { useProxy } from '../discord/proxy.ts';
import { ADD_APP_LACKS_BOT, inviteLink, missingInstallSettings } from '../discord/registration.ts';
import { parseRedisUrl } from '../store/redis/url.ts';

const STEPS = `1. Open https://discord.com/developers/applications
2. Press New Application, and give it a name.
3. Open Bot, press Reset Token, and copy the token.
Leave the privileged intents off: Fours needs none.`;
const NO_TERMINAL = 'Setup needs a terminal. Without one, copy .env.example to .env and edit it.';
const LOCAL_REDIS = 'redis://127.0.0.1:6379';
const USUAL_PORT = '8080';

/** Asks for what the bot needs, checks it, and writes `.env`. Until the end, it writes nothing. */
export async function setup(): Promise<void> {
  // Only what setup needs is checked, since a broken .env is one of the reasons to run it.
  const { values: saved } = parseEnv(readEnvText());
  const needed = ({ DISCORD_API_URL, DATA_DIR, ACCEPT_DATA_LOSS }: Values): Values => ({
    DISCORD_API_URL,
    DATA_DIR,
    ACCEPT_DATA_LOSS,
  });
  const settings = parseSettings(needed(saved), needed(process.env));

  useProxy({ ...saved, ...process.env });

  prompts.intro('Set up Fours');
  if (!saved.DISCORD_TOKEN) prompts.note(STEPS, 'Make an application');
  const { token, rest, application } = await untilRight(() =>
    askForToken(saved.DISCORD_TOKEN, settings.DISCORD_API_URL),
  );
  const redisName = redisAddressName(saved) ?? redisAddressName(process.env);
  if (!lastRedis(settings) && hasEmbeddedStore(settings, 'bot')) {
    prompts.log.warn(
      "Games in the data folder don't move to Redis by themselves. To bring them, answer No and follow docs/backups.md.",
    );
  }
  const redisUrl = await untilRight(() => askForRedis(settings, redisName));
  const page = await untilRight(() => askForPage(merge([saved, process.env])));
  writeEnvFile({ DISCORD_TOKEN: token, ...(redisUrl && { REDIS_URL: redisUrl }), ...page });

  prompts.log.success('Saved in .env, which only you can read.');
  for (const name of ['DISCORD_TOKEN', ...Object.keys(page)].filter((each) => process.env[each]))
    prompts.log.warn(`${name} is also set in your environment, which wins over .env.`);
  if (page.PUBLIC_URL) prompts.log.info(`"${commandLine('doctor')}" tries the page's address.`);
  await setInstallSettings({ rest, application });
  const refusal = await readSettings()
    .then((read) => checkStore(read.settings))
    .then(() => undefined, messageOf);
  if (refusal) {
    prompts.log.error(`The bot will not start yet.\n${refusal}`);
    process.exitCode = 1;
  }
  const open = refusal ? 'Mend that, open' : 'Open';
  prompts.outro(`${open} this link to invite the bot, then start it with "${commandLine()}".`);
  // Outside the frame, which would break the link across lines.
  console.log(inviteLink(application.id));
}

async function setInstallSettings({ rest, application }: Identity): Promise<void> {
  const body = missingInstallSettings(application);
  if (!body) return;
  await rest.patch(Routes.currentApplication(), { body }).then(
    () => prompts.log.success('"Add App" on its profile now adds the bot to a server too.'),
    () => prompts.log.warn(ADD_APP_LACKS_BOT),
  );
}

async function askForToken(saved?: string, apiUrl?: string): Promise<Identity & { token: string }> {
  const message = `Paste the token${saved ? ', or press Enter to keep the one in .env' : ''}`;
  const pasted = await answerTo<string | undefined>(prompts.password({ message }));
  const token = parseSettings({ DISCORD_TOKEN: pasted || saved }).DISCORD_TOKEN;
  if (!token) throw new Problem('Nothing was pasted. Copy the token from the Bot page.');
  const { rest, application } = await identify(token, apiUrl);
  prompts.log.success(`Discord knows it as ${application.name}.`);
  if (application.interactions_endpoint_url) prompts.log.warn(ENDPOINT_IS_SET);
  return { token, rest, application };
}

/** Resolves with undefined to leave `REDIS_URL` as it is. */
async function askForRedis(settings: Settings, namedBy?: string): Promise<string | undefined> {
  const message = namedBy
    ? `Change the Redis that ${namedBy} names?`
    : 'Keep games in Redis? Without it they go in a folder here, which suits most hosts.';
  if (!(await answerTo(prompts.confirm({ message, initialValue: false })))) return undefined;
  const typed = await answerTo<string | undefined>(
    prompts.password({ message: `Its address, or Enter for ${LOCAL_REDIS}` }),
  );
  const url = parseSettings({ REDIS_URL: typed }).REDIS_URL ?? LOCAL_REDIS;
  const findings = await checkRedis(url);
  const unusable = findings.find(({ kind }) => kind === 'unusable');
  if (unusable) throw new Problem(describeFinding(unusable));
  refuseLoss(lossesAmong(findings), settings);
  for (const finding of findings) prompts.log.warn(describeFinding(finding));
  if (parseRedisUrl(url).tls?.rejectUnauthorized === false) prompts.log.warn(UNVERIFIED);
  prompts.log.success('Redis answers.');
  return url;
}

/** Resolves with the settings to change, which are none to leave the page as it is. */
async function askForPage(given: Values): Promise<Record<string, string>> {
  const skip = given.PUBLIC_URL ? 'keep the one that is set' : 'play in chat only';
  const message = `The board page's public address (see docs/page.md), or Enter to ${skip}`;
  const typed = (await answerTo<string | undefined>(prompts.text({ message })))?.trim();
  if (!typed) return {};
  const withScheme = typed.includes('://') ? typed : `https://${typed}`;
  const { PUBLIC_URL = '' } = parseSettings({ PUBLIC_URL: withScheme, PORT: USUAL_PORT });
  const usual =
    parseSettings({ PORT: given.PORT }).PORT ?? (new URL(PUBLIC_URL).port || USUAL_PORT);
  const PORT = await untilRight(() => askForPort(`${usual}`));
  return { PUBLIC_URL, PORT };
}

async function askForPort(usual: string): Promise<string> {
  const message = `The port on this machine that it leads to, or Enter for ${usual}`;
  const typed = (await answerTo<string | undefined>(prompts.text({ message })))?.trim();
  const { PORT } = parseSettings({ PORT: typed || usual });
  if (!PORT) throw new Problem('A port is a number from 1 to 65535.');
  return `${PORT}`;
}

class Cancelled extends Problem {}

async function untilRight<T>(ask: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Problem) || error instanceof Cancelled) throw error;
      prompts.log.error(error.message);
    }
  }
}

/** Throws `Cancelled` on Ctrl+C, and when input ends, where the prompt alone would wait for ever. */
function answerTo<T>(prompt: Promise<T | symbol>): Promise<T> {
  return new Promise((resolve, reject) => {
    const noTerminal = (): void => reject(new Cancelled(NO_TERMINAL));
    if (process.stdin.readableEnded) noTerminal();
    process.stdin.once('end', noTerminal);
    void prompt.then((answer) => {
      process.stdin.off('end', noTerminal);
      if (typeof answer === 'symbol') reject(new Cancelled('Setup stopped. Nothing was changed.'));
      else resolve(answer);
    });
  });
}
