// A process of its own, because Node reads a test's certificate authority only as it starts.

import { pino } from 'pino';
import { startBot } from '../../src/cli/bot/bot.ts';
import { parseEnv } from '../../src/cli/settings/env-file.ts';
import { parseSettings } from '../../src/cli/settings/settings.ts';
import { useProxy } from '../../src/discord/proxy.ts';
import { messageOf } from '../../src/message-of.ts';

const { values } = parseEnv(process.argv[2] ?? '');
useProxy(values);
const settings = { ...parseSettings(values), DISCORD_TOKEN: values.DISCORD_TOKEN ?? '' };
try {
  await (await startBot({ settings, owner: 'bot', log: pino() })).published;
  console.log('Ready to play');
} catch (error) {
  console.log(messageOf(error));
  process.exit(1);
}
