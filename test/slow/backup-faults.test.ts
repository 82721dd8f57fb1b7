import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { exportLines } from '../../src/app/backups/export.ts';
import { openStore } from '../../src/config/open-store.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { change, contentsOf } from '../store/contract.ts';
import { bigBackup } from '../support/big-backup.ts';
import { runBot, STORES, setStage, silent, spawnBot } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import { type Env, fours } from '../support/fours.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { startCluster } from '../support/redis-topologies.ts';
import { startRelay } from '../support/relay.ts';
import { tempFolder } from '../support/scratch.ts';
import { importText } from '../support/stored.ts';

async function open(env: Env) {
  const store = await openStore(parseSettings(env), 'bot', silent);
  onTestFinished(() => store.close());
  await expect.poll(() => store.due(0, 1)).toEqual([]);
  return store;
}

const linesOf = (text: string) => text.trim().split('\n').sort();

/** Imports a file as the command does, and is killed once a part is written. */
const DOOMED_IMPORT = `
  const [file, dist] = process.argv.slice(1);
  const { readBackup, restore } = await import(dist + 'app/backups/import.js');
  const { openStore } = await import(dist + 'config/open-store.js');
  const { parseSettings } = await import(dist + 'config/settings.js');
  const store = await openStore(parseSettings(process.env), 'bot', console);
  await restore(store, readBackup(fs.readFileSync(file, 'utf8').split('\\n')), {
    mayReplace: process.env.REPLACE === 'yes',
    onWritten: (count) => count > 300 && process.kill(process.pid, 'SIGKILL'),
  });`;

describe.each(hasRedis ? [...STORES, 'cluster'] : STORES)('an import into the %s store', (name) => {
  async function emptyStore(): Promise<Env> {
    if (name === 'embedded') return { DATA_DIR: tempFolder(onTestFinished) };
    const redis =
      name === 'cluster' ? startCluster(onTestFinished) : RedisServer.start(onTestFinished);
    return { REDIS_URL: (await redis).url };
  }

  test('that is killed half way changes nothing, and can be run again', async () => {
    const env = await emptyStore();
    const store = await open(env);
    const old = bigBackup(onTestFinished, { ratings: 50, histories: 0, servers: 50, name: 'Old' });
    const file = bigBackup(onTestFinished, {
      ratings: 600,
      histories: 5,
      servers: 50,
      name: 'New',
    });
    const importAndDie = async (REPLACE: string) => {
      const before = await contentsOf(store);
      const dist = new URL('../../dist/src/', import.meta.url).href;
      const args = ['--input-type=module', '-e', DOOMED_IMPORT, file, dist];
      const child = new Child(process.execPath, args, { env: { ...env, REPLACE } });
      await child.exited;
      expect(child.process.signalCode, child.output).toBe('SIGKILL');
      expect(await contentsOf(store)).toEqual(before);
    };
    await importAndDie('no');
    expect(await fours(onTestFinished, ['import', old], env).exited).toBe(0);
    await importAndDie('yes');
    expect(await fours(onTestFinished, ['import', file, '--replace'], env).exited).toBe(0);
    const exported = fours(onTestFinished, ['export'], env);
    await exported.exited;
    expect(linesOf(exported.stdout)).toEqual(linesOf(readFileSync(file, 'utf8')));
  });
});

describe.skipIf(!hasRedis)('on Redis', () => {
  test('a backup travels both ways over a slow line that also stalls', async () => {
    const redis = await RedisServer.start(onTestFinished);
    const relay = await startRelay(onTestFinished, redis.port);
    relay.bitsPerSecond = 2e6;
    const env = { REDIS_URL: relay.url };
    const backup = readFileSync(bigBackup(onTestFinished, { ratings: 20, histories: 20 }), 'utf8');
    relay.onRequest = (data) => {
      if (!data.includes('history:')) return;
      relay.onRequest = () => {};
      redis.child.signal('SIGSTOP');
      setTimeout(() => redis.child.signal('SIGCONT'), 1500);
    };
    await importText(onTestFinished, env, backup);
    const exported = fours(onTestFinished, ['export'], env);
    await exported.exited;
    expect(linesOf(exported.stdout)).toEqual(linesOf(backup));
  });

  test('an import whose line is cut says what the store holds', async () => {
    const redis = await RedisServer.start(onTestFinished);
    const relay = await startRelay(onTestFinished, redis.port);
    const store = await open({ REDIS_URL: redis.url });
    await store.commit(0, change({ documents: { 'game:1': 'old' } }));
    relay.loseReplyTo = 'history:';
    const file = bigBackup(onTestFinished, { ratings: 200, histories: 5 });
    const cut = fours(onTestFinished, ['import', file, '--replace'], { REDIS_URL: relay.url });
    expect([await cut.exited, cut.output]).toEqual([1, expect.stringContaining('all of its old')]);
    expect(await contentsOf(store)).toEqual(['0 game:1 old']);
  });

  test('an export while two processes end 24 games has each result once', async () => {
    const { chat, env } = await setStage(onTestFinished, 'redis');
    const filler = bigBackup(onTestFinished, { ratings: 1500, histories: 0, servers: 50 });
    const bots = await Promise.all([spawnBot(onTestFinished, env), spawnBot(onTestFinished, env)]);
    // The running processes must follow this, too.
    await importText(onTestFinished, env, readFileSync(filler, 'utf8'));
    const games = await Promise.all(
      Array.from({ length: 24 }, async (_, at) => {
        const [red, black] = [chat.discord.addPerson(`Red${at}`), chat.discord.addPerson('Black')];
        const board = await chat.drop(await chat.startMatch(red, black), '121212', red, black);
        return { red, board, win: () => chat.drop(board, '1', red, black) };
      }),
    );
    let backup = '';
    let lines = 0;
    const playing = [...games];
    for await (const line of exportLines(await open(env), () => {})) {
      backup += line;
      if (++lines % 50 === 0) await playing.pop()?.win();
    }
    expect(playing).toEqual([]);
    for (const bot of bots) await bot.kill();

    const restored = { ...env, REDIS_URL: undefined };
    await importText(onTestFinished, restored, backup);
    const { store } = await runBot(onTestFinished, restored);
    const wins = async () =>
      (await contentsOf(store))
        .filter((text) => / record:.*"name":"Red/.test(text))
        .map((text) => /"wins":(\d+)/.exec(text)?.[1]);
    expect(await wins()).toEqual([]);
    for (const { red, board } of games) await chat.press(red, board, '1');
    expect(await wins()).toEqual(games.map(() => '1'));
  }, 120_000);
});
