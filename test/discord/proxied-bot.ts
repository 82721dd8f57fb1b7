// A process of its own, because Node reads a test's certificate authority only as it starts.

import { pino } from 'pino';
import { startBot } from '../../src/app/process/bot.ts';
import { messageOf } from '../../src/base/message-of.ts';
import { parseEnv } from '../../src/config/env-file.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { useProxy } from '../../src/discord/proxy.ts';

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
