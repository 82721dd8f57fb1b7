import { setFlagsFromString } from 'node:v8';
import { ApplicationIntegrationType } from 'discord.js';
import type { Logger } from 'pino';
import { loadSettings } from '../app/load-settings.ts';
import { type Bot, type BotOptions, startBot } from '../app/process/bot.ts';
import { playgroundTime } from '../app/process/playground-time.ts';
import { adoptStore, checkStore, checkStoreLater } from '../app/store/check-store.ts';
import { commandLine, explainListening, Problem } from '../base/problem.ts';
import { createLog } from '../config/log.ts';
import { dataFolder } from '../config/open-store.ts';
import type { Settings } from '../config/settings.ts';
import { explainWipedDisk } from '../config/wiped-disk.ts';
import { type Application, allowsInstall } from '../discord/application.ts';
import { inviteLink, userInstallLink } from '../discord/registration.ts';

/** Runs the bot on Discord, or in the playground when there is no token, until told to stop. */
export async function serve(): Promise<void> {
  const settings = await loadSettings('playground');
  // Collect garbage sooner: on a large machine V8 lets the heap grow to four times what is in use.
  // Over 6,000 moves this lowers peak memory by about 35 MB, and costs about a tenth more CPU.
  setFlagsFromString('--heap-growing-percent=50');
  const log = createLog(settings);
  // Node's own report would print the whole error, and with it the request that it may carry.
  process.on('uncaughtException', (error) => {
    log.fatal(error);
    process.exit(1);
  });
  const token = settings.DISCORD_TOKEN;
  if (token) return serveDiscord({ ...settings, DISCORD_TOKEN: token }, log);
  if (settings.NODE_ENV === 'production') {
    throw new Problem(
      'DISCORD_TOKEN is not set. Set it to the token from the Bot page of your application, ' +
        'or unset NODE_ENV to try the playground.',
    );
  }
  return servePlayground(settings, log);
}

async function serveDiscord(settings: BotOptions['settings'], log: Logger): Promise<void> {
  const isChecked = await checkStore(settings);
  if (isChecked) adoptStore(settings, log);
  const wiped = explainWipedDisk(settings);
  if (wiped) log.warn(wiped);
  const bot = await startBot({
    settings,
    owner: 'bot',
    log,
    lateRefusal: isChecked ? undefined : (store) => checkStoreLater(store, settings, log),
  });
  return runUntilStopped(bot, invitation(bot.application, settings));
}

function invitation(application: Application, { DISCORD_GUILD_ID }: Settings): string {
  const { name, id } = application;
  const toServer = `Logged in as ${name}. Invite it to a server:\n${inviteLink(id)}`;
  const allowsAccounts = allowsInstall(application, ApplicationIntegrationType.UserInstall);
  if (!allowsAccounts || DISCORD_GUILD_ID) return toServer;
  return `${toServer}\nOr add it to your account, to play in DMs:\n${userInstallLink(id)}`;
}

async function servePlayground(settings: Settings, log: Logger): Promise<void> {
  const { startPlayground } = await import('../playground/playground.ts');
  const port = settings.PLAYGROUND_PORT;
  const dataDir = dataFolder(settings, 'playground');
  const playground = await startPlayground({ port, dataDir }).catch(
    explainListening('PLAYGROUND_PORT', port),
  );
  const standIn = {
    DISCORD_TOKEN: playground.token,
    DISCORD_API_URL: playground.apiUrl,
    DISCORD_GUILD_ID: undefined,
    SHARD_COUNT: undefined,
    SHARD_IDS: undefined,
    // The playground is for this machine alone, and PORT may be another program's.
    PORT: undefined,
    PUBLIC_URL: undefined,
  };
  const bot = await startBot({
    settings: { ...settings, ...standIn },
    owner: 'playground',
    log,
    time: playgroundTime(playground.skippedMs),
  });
  playground.follow(bot.store);
  await bot.published;
  await runUntilStopped(
    bot,
    `\nPlay Fours in your browser: ${playground.url}\n` +
      `This is the playground. To run on Discord instead: ${commandLine('setup')}`,
  );
  await playground.close();
}

async function runUntilStopped(bot: Bot, greeting: string): Promise<void> {
  const stopped = new Promise<void>((resolve) => {
    // Not `once`: npm passes Ctrl+C on, so the signal comes twice.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
  console.log(greeting);
  const problem = await Promise.race([stopped, bot.shutOut]);
  await bot.stop();
  if (problem) throw problem;
}
