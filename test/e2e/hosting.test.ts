import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { explainWipedDisk } from '../../src/config/wiped-disk.ts';
import { pauseBeforeLogin } from '../../src/discord/logins.ts';
import { runBot, runBotInRealTime, setStage, spawnBot } from '../support/bots.ts';
import type { Child } from '../support/child.ts';
import { type Env, fours } from '../support/fours.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { tempFolder } from '../support/scratch.ts';

describe('setup', () => {
  async function answer(setup: Child, question: RegExp, keys: string) {
    await setup.printed(question);
    setup.process.stdin?.write(keys);
  }

  test.skipIf(!hasRedis)(
    'checks the token and Redis, keeps the rest of .env, and hides it',
    async () => {
      const { chat, env, redis } = await setStage(onTestFinished, 'redis');
      const { token, bot } = chat.discord;
      const folder = tempFolder(onTestFinished);
      const file = join(folder, '.env');
      writeFileSync(
        file,
        Buffer.from('\ufeff# Mine\r\nDISCORD_TOKEN=\r\nTURN_SECONDS=60\r\n', 'utf16le'),
      );
      const setup = fours(
        onTestFinished,
        ['setup'],
        { DISCORD_API_URL: env.DISCORD_API_URL },
        folder,
      );
      await answer(setup, /Reset Token.*Paste the token/s, `${'x'.repeat(32)}\r`);
      await answer(setup, /client secret.*Paste the token/s, `${token}x\r`);
      await answer(setup, /Discord refused.*Paste the token/s, `Bot ${token}\r`);
      const cache = await RedisServer.start(onTestFinished, ['--maxmemory-policy', 'allkeys-lru']);
      await answer(setup, /Keep games in Redis/, 'y');
      await answer(setup, /Its address/, `${cache.url}\r`);
      await answer(setup, /may evict.*Keep games in Redis/s, 'y');
      await answer(setup, /may evict.*Its address/s, `${redis.url}\r`);
      await answer(setup, /public address/, '\r');
      await setup.printed(new RegExp(`authorize\\?client_id=${bot.id}`));
      setup.process.stdin?.end();

      expect(await setup.exited).toBe(0);
      expect(setup.output).not.toContain(token);
      expect(readFileSync(file, 'utf8')).toBe(
        `# Mine\nDISCORD_TOKEN=${token}\nTURN_SECONDS=60\nREDIS_URL=${redis.url}\n`,
      );
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect(chat.discord.portal.installParams[0]?.scopes).toContain('bot');
    },
  );

  test('saves the token, and says so if the bot will not start', async () => {
    const { env } = await setStage(onTestFinished);
    const folder = tempFolder(onTestFinished);
    const { DISCORD_API_URL, DISCORD_TOKEN } = env;
    const setup = fours(onTestFinished, ['setup'], { DISCORD_API_URL, DYNO: 'run.1' }, folder);
    await answer(setup, /Paste the token/, `${DISCORD_TOKEN}\r`);
    await answer(setup, /Keep games in Redis/, 'n');
    await answer(setup, /public address/, '\r');
    await setup.printed(/will not start yet.*Heroku.*authorize/s);
    setup.process.stdin?.end();
    expect(await setup.exited).toBe(1);
    expect(readFileSync(join(folder, '.env'), 'utf8')).toBe(`DISCORD_TOKEN=${DISCORD_TOKEN}\n`);
  });

  test.each([
    ['Ctrl+C', (setup: Child) => setup.process.stdin?.write('\x03'), 'Nothing was changed'],
    ['no input', (setup: Child) => setup.process.stdin?.end(), 'needs a terminal'],
  ])('writes nothing after %s', async (_, leave, words) => {
    const { env } = await setStage(onTestFinished);
    const folder = tempFolder(onTestFinished);
    const setup = fours(
      onTestFinished,
      ['setup'],
      { DISCORD_API_URL: env.DISCORD_API_URL },
      folder,
    );
    await setup.printed(/Paste the token/);
    leave(setup);
    expect([await setup.exited, setup.output]).toEqual([1, expect.stringContaining(words)]);
    expect(existsSync(join(folder, '.env'))).toBe(false);
  });
});

describe('doctor', () => {
  async function doctor(env: Env) {
    const run = fours(onTestFinished, ['doctor'], env);
    const status = await run.exited;
    return {
      status,
      output: run.output,
      failed: [...run.output.matchAll(/^✗ (.*)/gm)].map(([, name]) => name),
    };
  }

  test('fails until the bot has run once, and logs in not at all', async () => {
    const { chat, env } = await setStage(onTestFinished, 'embedded', {});
    expect(await doctor(env)).toMatchObject({
      status: 1,
      failed: ['Install settings', 'Commands', 'Emoji'],
    });
    chat.discord.portal.installParams[0] = { scopes: ['bot'], permissions: '8' };
    expect(chat.discord.gateway.identifies).toBe(0);
    await runBotInRealTime(onTestFinished, env);
    expect(await doctor(env)).toMatchObject({ status: 0, failed: [] });

    chat.discord.portal.interactionsEndpointUrl = 'https://example.com/interactions';
    expect(await doctor(env)).toMatchObject({
      status: 1,
      output: expect.stringContaining('Clear that field'),
    });
  });

  test('names a wrong setting, a missing token and a refused one', async () => {
    const { env } = await setStage(onTestFinished);
    expect(await doctor({ TURN_SECONDS: 'soon' })).toMatchObject({
      status: 1,
      failed: ['Settings'],
    });
    expect((await doctor({})).output).toContain('Run "fours setup"');
    expect((await doctor({ ...env, DISCORD_TOKEN: 'a.b.c' })).output).toMatch(
      /✗ Token\n.*Reset Token/,
    );
  });

  test.skipIf(!hasRedis)('finds a Redis that is unsafe, full or gone', async () => {
    const redis = await RedisServer.start(onTestFinished, [
      '--appendonly',
      'no',
      '--maxmemory-policy',
      'allkeys-lru',
    ]);
    const output = async () => (await doctor({ REDIS_URL: redis.url })).output;
    expect(await output()).toMatch(/✗ Redis persistence.*noeviction.*appendonly yes.*✓ Store/s);
    await redis.call('CONFIG', 'SET', 'maxmemory', 1);
    expect(await output()).toMatch(/✗ Store.*OOM.*memory to spare/s);
    await redis.child.kill();
    expect(await output()).toMatch(/✗ Redis is within reach.*ECONNREFUSED.*Check REDIS_URL/s);
  });
});

describe("the day's logins", () => {
  test.each([1, 16])('outlast a crash loop of %i shards', (shards) => {
    const logins = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 1 };
    let starts = 0;
    for (;;) {
      logins.reset_after -= pauseBeforeLogin(logins, shards) + 1000;
      if (logins.reset_after <= 0) break;
      logins.remaining -= shards;
      starts++;
    }
    expect(logins.remaining).toBeGreaterThanOrEqual(50);
    expect(starts * shards).toBeGreaterThan(900);
  });

  test('are waited for at the start, and by a running bot', async () => {
    const { chat, env } = await setStage(onTestFinished);
    const { portal, gateway } = chat.discord;
    Object.assign(portal, { loginsLeft: 3, loginsResetAfterMs: 3000 });
    const bot = fours(onTestFinished, [], env);
    await bot.printed(/Only 3 of today's 1000 logins/);
    expect(gateway.identifies).toBe(0);
    portal.loginsLeft = 1000;
    await bot.printed(/Logged in/);

    portal.loginsLeft = 3;
    gateway.drop(4007);
    await bot.printed(/Shard 0 waits/);
    expect(gateway.identifies).toBe(1);
  });
});

async function takePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { server, port: `${(server.address() as AddressInfo).port}` };
}

describe('PORT', () => {
  async function freePort() {
    const { server, port } = await takePort();
    await once(server.close(), 'close');
    return port;
  }

  const statuses = (host: string, port: string) =>
    Promise.all(
      ['healthz', 'readyz', 'metrics'].map(
        async (path) => (await fetch(`http://${host}:${port}/${path}`)).status,
      ),
    );

  // Only Linux has this second address, which a server on 127.0.0.1 does not answer.
  const OUTSIDE = '127.0.0.2';
  const onLinux = test.skipIf(process.platform !== 'linux');

  onLinux('answers on all interfaces, and leaves /metrics where it is', async () => {
    const { env } = await setStage(onTestFinished);
    const [PORT, METRICS_PORT] = await Promise.all([freePort(), freePort()]);
    await runBot(onTestFinished, { ...env, PORT, METRICS_PORT });
    await expect.poll(() => statuses(OUTSIDE, PORT)).toEqual([200, 200, 404]);
    expect(await statuses('127.0.0.1', PORT)).toEqual([200, 200, 404]);
    expect(await statuses('127.0.0.1', METRICS_PORT)).toEqual([200, 200, 200]);
    await expect(statuses(OUTSIDE, METRICS_PORT)).rejects.toThrow();
  });

  onLinux.each([
    ['127.0.0.1', 404],
    ['0.0.0.0', 200],
  ])('may be METRICS_PORT too, with METRICS_HOST=%s', async (METRICS_HOST, fromOutside) => {
    const { env } = await setStage(onTestFinished);
    const PORT = await freePort();
    await runBot(onTestFinished, { ...env, PORT, METRICS_PORT: PORT, METRICS_HOST });
    await expect.poll(() => statuses(OUTSIDE, PORT)).toEqual([200, 200, fromOutside]);
    expect(await statuses('127.0.0.1', PORT)).toEqual([200, 200, 200]);
  });

  test('in use is a warning, and games go on', async () => {
    const { env } = await setStage(onTestFinished);
    const bot = await runBotInRealTime(onTestFinished, { ...env, PORT: (await takePort()).port });
    expect(bot.logged.output).toMatch(/No health checks on PORT.*in use/);
  });

  test('is left alone by the playground', async () => {
    const PORT = await freePort();
    await fours(onTestFinished, [], { PORT, PLAYGROUND_PORT: '0' }).printed(/Play Fours/);
    await expect(statuses('127.0.0.1', PORT)).rejects.toThrow();
  });
});

describe('a host that wipes its disk', () => {
  function warning(sign: string, env: Env = {}) {
    vi.stubEnv(sign, '1');
    try {
      return explainWipedDisk(parseSettings({ DATA_DIR: packagePath('not/made/yet'), ...env }));
    } finally {
      vi.unstubAllEnvs();
    }
  }

  test.each([
    ['DYNO', /Heroku.*REDIS_URL[^,]*$/],
    ['K_SERVICE', /Cloud Run.*REDIS_URL[^,]*$/],
    ['RENDER', /Render.*REDIS_URL.*add a disk/],
    ['RAILWAY_DEPLOYMENT_ID', /Railway.*volume/],
    ['FLY_APP_NAME', /Fly.*volume/],
    ['KOYEB_APP_NAME', /Koyeb.*volume/],
    ['FOURS_IMAGE', /Docker.*-v fours-data/],
  ])('is known by %s, and is no worry with Redis', (sign, words) => {
    expect(warning(sign)).toMatch(words);
    expect(warning(sign, { REDIS_URL: 'redis://127.0.0.1' })).toBeUndefined();
  });

  test.skipIf(!existsSync('/dev/shm'))('is no worry with a volume, where it has those', () => {
    // Any other file system will do.
    const env = { DATA_DIR: '/dev/shm/fours' };
    expect(warning('RENDER', env)).toBeUndefined();
    expect(warning('DYNO', env)).toContain('Heroku');
  });
});

describe('METRICS_PORT', () => {
  test.skipIf(!hasRedis)('serves health, readiness and metrics', async () => {
    const { chat, env, redis } = await setStage(onTestFinished, 'redis');
    const { server, port } = await takePort();
    server.close();
    await runBotInRealTime(onTestFinished, { ...env, METRICS_PORT: port });
    const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
    const status = async (path: string) => (await get(path)).status;
    const metrics = async () => (await get('/metrics')).text();
    await expect.poll(() => status('/readyz')).toBe(200);

    const board = await chat.startMatch();
    chat.discord.fault({ path: /callback/, effect: { status: 500 } });
    await chat.press(chat.cleo, board, '1');
    await expect.poll(metrics).toContain('fours_answer_seconds_count 3');
    for (const line of [
      'fours_actions_total{outcome="shown"} 2',
      'fours_actions_total{outcome="private"} 1',
      'fours_discord_errors_total{code="none"} 1',
      'fours_overdue_deadlines 0',
      'fours_engine_queue_length 0',
    ]) {
      expect(await metrics()).toContain(line);
    }

    await redis.child.kill();
    await expect.poll(() => status('/readyz')).toBe(503);
    expect([await status('/healthz'), await status('/other')]).toEqual([200, 404]);
    await expect.poll(metrics).toMatch(/^fours_store_errors_total [1-9]/m);
  });

  test('in use stops the start with its name', async () => {
    const { env } = await setStage(onTestFinished);
    const bot = fours(onTestFinished, [], { ...env, METRICS_PORT: (await takePort()).port });
    expect([await bot.exited, bot.output]).toEqual([
      1,
      expect.stringMatching(/in use.*METRICS_PORT/),
    ]);
  });
});

test.skipIf(!hasRedis)(
  'no token or password reaches the log, whatever fails',
  async () => {
    const { chat, env } = await setStage(onTestFinished);
    const { discord } = chat;
    const password = 'correct-horse';
    const redis = await RedisServer.start(onTestFinished, ['--requirepass', password]);
    const REDIS_URL = redis.url.replace('//', `//:${password}@`);
    const bot = await spawnBot(onTestFinished, { ...env, REDIS_URL, LOG_LEVEL: 'debug' });
    const board = await chat.startMatch();
    const tokens = [];
    for (const effect of [
      { status: 500 },
      { status: 401 },
      { status: 429, retryAfter: 9 },
      'drop',
    ] as const) {
      const mend = discord.fault({ times: Infinity, effect });
      tokens.push(chat.click(chat.ada, board, '1').token);
      await sleep(1200);
      mend();
    }
    await redis.child.kill();
    const last = chat.click(chat.ada, board, '1');
    await last.answered;
    const other = await RedisServer.start(onTestFinished, ['--requirepass', 'another']);
    const refused = await spawnBot(onTestFinished, {
      ...env,
      REDIS_URL: other.url.replace('//', `//:${password}@`),
    });
    discord.gateway.drop(4004);
    await Promise.all([bot.exited, refused.exited]);

    const output = bot.output + refused.output;
    expect(output).toMatch(/HTTPError.*RateLimitError.*Cannot reach Redis.*WRONGPASS/s);
    for (const secret of [discord.token, password, last.token, ...tokens])
      expect(output).not.toContain(secret);
  },
  120_000,
);
