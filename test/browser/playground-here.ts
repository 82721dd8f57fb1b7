import { playgroundTime } from '../../src/app/process/playground-time.ts';
import { startPlayground } from '../../src/playground/playground.ts';
import { startHere } from '../support/bots.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';

/** The playground and its bot inside the test's process. Returns the address of its page. */
export async function runPlayground(defer: Defer) {
  const dataDir = tempFolder(defer);
  const playground = await startPlayground({ port: 0, dataDir });
  defer(() => playground.close());
  const env = {
    DISCORD_TOKEN: playground.token,
    DISCORD_API_URL: playground.apiUrl,
    DATA_DIR: dataDir,
  };
  const bot = await startHere(defer, env, { time: playgroundTime(playground.skippedMs) });
  playground.follow(bot.store);
  await bot.published;
  return playground.url;
}
