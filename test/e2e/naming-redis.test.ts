// biome-ignore-all lint/suspicious/noTemplateCurlyInString: settings hold unexpanded variables.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkRedis } from '../../src/config/check-redis.ts';
import { midGameHere, runBot, setStage, spawnBot } from '../support/bots.ts';
import { fours } from '../support/fours.ts';
import { movesOf, textOf } from '../support/reading.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { hasOpenssl, makeCertificates } from '../support/redis-topologies.ts';
import { tempFolder } from '../support/scratch.ts';

const PASSWORD = 'hunter2 @/:#?&%+$é';

function fileOf(text: string) {
  const path = join(tempFolder(onTestFinished), 'file');
  writeFileSync(path, text);
  return path;
}

async function redisByParts(password = PASSWORD) {
  const redis = await RedisServer.start(onTestFinished, [], [], { password });
  const parts = { REDIS_HOST: '127.0.0.1', REDIS_PORT: `${redis.port}`, REDIS_PASSWORD: password };
  return { redis, parts };
}

describe.skipIf(!hasRedis)('a Redis named as other programs name it', () => {
  test('is used, with secrets from files, when the embedded store was only started', async () => {
    const { chat, env } = await setStage(onTestFinished);
    await (await runBot(onTestFinished, env)).stop();
    const { redis, parts } = await redisByParts();
    const bot = await spawnBot(onTestFinished, {
      ...env,
      ...parts,
      DISCORD_TOKEN: undefined,
      DISCORD_TOKEN_FILE: fileOf(`${env.DISCORD_TOKEN}\n`),
      REDIS_PASSWORD: undefined,
      REDIS_PASSWORD_FILE: fileOf(`${PASSWORD}\n`),
      REDIS_DB: '3',
    });
    expect(textOf(await chat.run(chat.ada, 'dice'))).toContain('Round 1');
    expect(String(await redis.call('INFO', 'keyspace')).match(/db\d+/g)).toEqual(['db3']);
    expect(bot.output).toContain('REDIS_URL is made from REDIS_HOST');
    expect(bot.output).not.toMatch(/hunter2|Not used/);
  });

  test('leaves games in the embedded store, until they are moved as the warning says', async () => {
    const { chat, env, bot, board } = await midGameHere(onTestFinished);
    await bot.stop();
    const { redis, parts } = await redisByParts();
    const both = { ...env, ...parts };
    const kept = await spawnBot(onTestFinished, both);
    expect(kept.output).toMatch(/Not used: REDIS_HOST.*export.*rename.*import/);
    const later = await chat.drop(board, '3');
    expect(movesOf(later)).toBe('123');
    expect(await redis.call('DBSIZE')).toBe(0);
    await kept.kill();

    const exported = fours(onTestFinished, ['export'], both);
    await exported.exited;
    const folder = join(env.DATA_DIR ?? '', 'bot');
    renameSync(folder, `${folder}-old`);
    expect(await fours(onTestFinished, ['import', fileOf(exported.stdout)], both).exited).toBe(0);
    await spawnBot(onTestFinished, both);
    expect(movesOf(await chat.drop(later, '4'))).toBe('1234');
    expect(existsSync(folder)).toBe(false);
  });

  test('stops the start on an unexpanded variable, unless that really is the password', async () => {
    const { env } = await setStage(onTestFinished);
    const { redis } = await redisByParts();
    const REDIS_URL = `redis://:\${REDIS_PASSWORD}@${redis.address}`;
    const refused = fours(onTestFinished, [], { ...env, REDIS_URL, REDIS_PASSWORD: PASSWORD });
    expect(await refused.exited).toBe(1);
    expect(refused.output).toMatch(/REDIS_URL holds the variable REDIS_PASSWORD unexpanded/);
    expect(refused.output).not.toContain('hunter2');

    await redis.call('CONFIG', 'SET', 'requirepass', '${REDIS_PASSWORD}');
    const bot = await spawnBot(onTestFinished, { ...env, REDIS_URL });
    await bot.printed(/Connected to Redis/);
    expect(bot.output).not.toContain('unexpanded');
  });

  test.skipIf(process.platform === 'win32')('is reached on a Unix socket', async () => {
    const { chat, env } = await setStage(onTestFinished);
    const socket = join(tempFolder(onTestFinished), 'redis.sock');
    const REDIS_URL = `unix://:pw@${socket}?db=2`;
    await expect(checkRedis(REDIS_URL)).rejects.toThrow(/ENOENT.*unixsocket/);
    const redis = await RedisServer.start(onTestFinished, ['--unixsocket', socket], [], {
      password: 'pw',
    });
    await (await runBot(onTestFinished, { ...env, REDIS_URL })).published;
    expect(textOf(await chat.run(chat.ada, 'dice'))).toContain('Round 1');
    expect(String(await redis.call('INFO', 'keyspace')).match(/db\d+/g)).toEqual(['db2']);
  });

  test.skipIf(!hasOpenssl())(
    'needs verify=none for a self-signed chain for another name',
    async () => {
      const { chat, env } = await setStage(onTestFinished);
      const tls = makeCertificates(onTestFinished, 'DNS:another.name');
      const redis = await RedisServer.start(onTestFinished, [], [], { tls });
      const url = `rediss://${redis.address}`;
      expect(await checkRedis(`${url}?verify=none`)).toEqual([]);
      await expect(checkRedis(url)).rejects.toThrow(/certificate.*verify=none/);

      const bot = await spawnBot(onTestFinished, { ...env, REDIS_URL: `${url}?verify=none` });
      expect(textOf(await chat.run(chat.ada, 'dice'))).toContain('Round 1');
      expect(bot.output).toContain('certificate is not checked');
    },
  );
});
