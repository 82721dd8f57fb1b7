import { packagePath } from '../../src/package-path.ts';
import { buttonId, movesOf } from '../../test/support/reading.ts';
import type { Defer } from '../../test/support/scratch.ts';
import type { Contender } from './contender.ts';
import { MeasuredProcess } from './measured-process.ts';
import { MeasuredRedis } from './measured-redis.ts';
import { Venue } from './venue.ts';

export type Fours = Required<Contender>;

export async function startFours(defer: Defer, servers: number): Promise<Fours> {
  const venue = await Venue.open(defer, servers);
  const redis = await MeasuredRedis.start(defer);
  const process = new MeasuredProcess(defer, packagePath('dist', 'src', 'cli', 'main.js'), {
    DISCORD_TOKEN: venue.discord.token,
    DISCORD_API_URL: venue.discord.apiUrl,
    REDIS_URL: redis.url,
    TURN_SECONDS: '86400',
  });
  await process.printed(/Logged in/);
  await process.printed(/Sprites are ready/);
  await process.printed(/Commands registered/);
  return {
    name: 'Fours',
    venue,
    process,
    redis,
    deafMs: 0,
    chipsOn: (message) => movesOf(message)?.length,
    columnButton: buttonId,
  };
}
