import { packagePath } from '../../src/base/package-path.ts';
import { ENGLISH, languages } from '../../src/ui/catalogues.ts';
import type { Env } from '../../test/support/fours.ts';
import { buttonId, textOf } from '../../test/support/reading.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { MeasuredProcess } from './measured-process.ts';
import { MeasuredRedis } from './measured-redis.ts';
import type { RunningBot } from './running-bot.ts';
import { Servers } from './servers.ts';

const CHIPS = /<:(red|black)(_last|_win)?_[0-9a-f]{4}:/g;

export type Fours = Required<RunningBot>;

export async function startFours(defer: Defer, serverCount: number, env: Env = {}): Promise<Fours> {
  const servers = await Servers.open(defer, serverCount);
  const redis = await MeasuredRedis.start(defer);
  const process = new MeasuredProcess(defer, packagePath('dist', 'src', 'cli', 'main.js'), {
    DISCORD_TOKEN: servers.discord.token,
    DISCORD_API_URL: servers.discord.apiUrl,
    REDIS_URL: redis.url,
    TURN_SECONDS: '86400',
    ...env,
  });
  await process.printed(/Logged in/);
  await process.printed(/Sprites are ready/);
  await process.printed(/Commands registered/);
  await servers.speak(['en-US', ...languages.filter((language) => language !== ENGLISH)]);
  return {
    name: 'Fours',
    servers,
    process,
    redis,
    buttonsReadyMs: 0,
    chipsOn(message) {
      const text = textOf(message);
      return text.includes('<:column_1_') ? (text.match(CHIPS) ?? []).length : undefined;
    },
    columnButton: buttonId,
  };
}
