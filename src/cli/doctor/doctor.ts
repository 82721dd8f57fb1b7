import { DiscordAPIError } from 'discord.js';
import { pino } from 'pino';
import { definitions, games } from '../../app/games.ts';
import { loadSettings } from '../../app/load-settings.ts';
import { type Identity, identify } from '../../app/process/identify.ts';
import { checkGateway, explainUnreachable } from '../../app/process/reach-discord.ts';
import { checkStoreChange } from '../../app/store/store-change.ts';
import { checkOwner } from '../../app/store/store-owner.ts';
import { commandLine, Problem } from '../../base/problem.ts';
import { checkRedis, describeFinding } from '../../config/check-redis.ts';
import { refuseLoss } from '../../config/loss.ts';
import { dataFolder, openStore } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';
import { explainWipedDisk } from '../../config/wiped-disk.ts';
import { type Application, ENDPOINT_IS_SET } from '../../discord/application.ts';
import { LOGINS_IN_RESERVE } from '../../discord/logins.ts';
import {
  ADD_APP_LACKS_BOT,
  inviteLink,
  missingInstallSettings,
  Registration,
} from '../../discord/registration.ts';
import { countMissingSprites } from '../../discord/sprites.ts';
import { storeNoteKind } from '../../scheduler/store-notes.ts';
import type { Finding } from '../../store/redis/health.ts';
import { transact } from '../../store/transaction.ts';
import { checkPage } from './check-page.ts';
import { caution, check, report } from './report.ts';
import { tryChannel } from './try-channel.ts';

/** Leaves nothing changed on Discord, and spends none of the day's logins. */
export async function doctor({ channel }: { channel?: string }): Promise<void> {
  const settings = await check('Settings', loadSettings);
  const identity = settings && (await checkDiscord(settings));
  if (settings && (await checkKeeping(settings))) await tryStore(settings, identity?.application);
  if (settings && identity) await checkPage(settings, identity.application);
  if (identity && channel) await tryChannel(identity, channel, report);
  const again = `Mend that, then run "${commandLine(channel ? `doctor --channel ${channel}` : 'doctor')}" again.`;
  console.log(`\n${process.exitCode ? again : 'All is well.'}`);
}

async function checkDiscord(settings: Settings): Promise<Identity | undefined> {
  const { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, DISCORD_GUILD_ID: guildId } = settings;
  const identity = await check('Token', () => {
    if (!token) throw new Problem(`DISCORD_TOKEN is not set. Run "${commandLine('setup')}".`);
    return identify(token, apiUrl);
  });
  if (!identity) return undefined;
  const { rest, application } = identity;

  const { remaining, reset_after } = application.gateway.session_start_limit;
  const minutes = Math.ceil(reset_after / 60_000);
  const fewLogins = `Only ${remaining} are left. Find what restarts the bot; more come in ${minutes} minutes.`;
  report('Logins left today', remaining <= LOGINS_IN_RESERVE && fewLogins);
  await check('Gateway', () => checkGateway(application.gateway.url));
  report('Clicks reach the bot', Boolean(application.interactions_endpoint_url) && ENDPOINT_IS_SET);
  const lacksBot = `${ADD_APP_LACKS_BOT} Or run "${commandLine('setup')}", which sees to it.`;
  report('Install settings', Boolean(missingInstallSettings(application)) && lacksBot);

  const startOnce = `That is normal before the first start: run "${commandLine()}", which sees to it.`;
  const commandsFault = await new Registration(rest, application, definitions(), guildId)
    .isCurrent()
    .then(
      (isCurrent) => !isCurrent && `They are not registered, or are out of date. ${startOnce}`,
      (error: unknown) =>
        guildId && error instanceof DiscordAPIError
          ? `The bot is not in the server of DISCORD_GUILD_ID. Invite it: ${inviteLink(application.id)}`
          : explainUnreachable(error).message,
    );
  report('Commands', commandsFault);
  const emojiFault = await countMissingSprites(rest, application.id, games).then(
    (missing) => missing > 0 && `${missing} are not uploaded, so boards use Unicode. ${startOnce}`,
    (error: unknown) => explainUnreachable(error).message,
  );
  report('Emoji', emojiFault);
  return identity;
}

/** Fails what would stop the bot, and marks a lesser risk with "!". False if Redis is away. */
async function checkKeeping(settings: Settings): Promise<boolean> {
  const url = settings.REDIS_URL;
  const findings = url ? await check('Redis is within reach', () => checkRedis(url)) : [];
  await check('No data is left behind', () => checkStoreChange(settings));
  if (!findings) return false;
  const ofKind = (kind: Finding['kind']): string[] =>
    findings.filter((finding) => finding.kind === kind).map(describeFinding);
  for (const fault of ofKind('unusable')) report('Redis is a primary', fault);

  const name = url ? 'Redis persistence and eviction' : 'Games outlive a restart';
  const wiped = explainWipedDisk(settings);
  const losses = wiped ? [wiped] : ofKind('loss');
  const cautions = [...losses, ...ofKind('risk')];
  if (losses.length > 0 && !settings.ACCEPT_DATA_LOSS) {
    await check(name, () => refuseLoss(losses, settings));
  } else if (cautions.length > 0) caution(name, cautions.join('\n'));
  else if (url) report(name, false);
  return true;
}

async function tryStore(settings: Settings, application?: Application): Promise<void> {
  const url = settings.REDIS_URL;
  await check(`Store${url ? '' : ` in ${dataFolder(settings, 'bot')}`}`, async () => {
    const store = await openStore(settings, 'bot', pino({ level: 'silent' }));
    try {
      if (application) await checkOwner(store, application, settings);
      // A trial write. Backups skip `shard:` keys, so one that is left behind does no harm.
      await transact(store, 0, async (transaction) =>
        transaction.put(storeNoteKind, 'shard:trial', {}),
      );
      await transact(store, 0, async (transaction) =>
        transaction.delete(storeNoteKind, 'shard:trial'),
      );
    } catch (error) {
      if (!url || error instanceof Problem || !(error instanceof Error)) throw error;
      throw new Problem(
        `${error.message}\nCheck that Redis has memory to spare, and that this user may write.`,
      );
    } finally {
      await store.close();
    }
  });
}
