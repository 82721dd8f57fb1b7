import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chatWithBot, runBot, setStage } from '../support/bots.ts';
import { type Env, fours } from '../support/fours.ts';
import { textOf } from '../support/reading.ts';
import { hasRedis, RedisServer } from '../support/redis-server.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';
import { backupOf, withStore } from '../support/stored.ts';
import { TURN } from '../support/time.ts';

async function run(defer: Defer, env: Env, ...args: string[]) {
  const command = fours(defer, args, { ...env, DISCORD_TOKEN: undefined });
  return { status: await command.exited, stdout: command.stdout, output: command.output };
}

function saved(content: string | Buffer) {
  const file = join(tempFolder(onTestFinished), 'backup.jsonl');
  writeFileSync(file, content);
  return file;
}

const sorted = (text: string) =>
  text
    .trim()
    .split('\n')
    .sort()
    .map((line) => JSON.parse(line));

test.skipIf(!hasRedis)(
  'a running bot moves to Redis with its games, rankings and deadlines',
  async () => {
    const { chat, env } = await setStage(onTestFinished);
    const { ada, ben } = chat;
    const before = await runBot(onTestFinished, env);
    await before.published;
    await chat.drop(await chat.startMatch(), '1212121');
    const live = await chat.drop(
      await chat.startMatch(ada, ben, chat.channel, { pace: 'daily' }),
      '1212',
    );
    const left = await chat.drop(await chat.startMatch(), '44');
    const dice = await chat.press(ada, await chat.run(ada, 'dice'), 'Die 3');
    const leaders = textOf(await chat.run(ben, 'leaderboard'));
    const { stdout } = await run(onTestFinished, env, 'export');
    await before.stop();

    const onRedis = { ...env, REDIS_URL: (await RedisServer.start(onTestFinished)).url };
    expect((await run(onTestFinished, onRedis, 'import', saved(stdout))).status).toBe(0);
    expect(sorted((await run(onTestFinished, onRedis, 'export')).stdout)).toEqual(sorted(stdout));

    await runBot(onTestFinished, onRedis);
    expect(textOf(await chat.run(ben, 'leaderboard'))).toBe(leaders);
    expect(textOf(await chat.run(ada, 'games')).match(/https/g)).toHaveLength(3);
    expect(textOf(await chat.run(ada, 'dice'))).toContain(/You rolled.*/.exec(textOf(dice))?.[0]);
    expect(textOf(await chat.drop(live, '121'))).toContain('wins');
    chat.discord.skip(TURN);
    await expect.poll(() => chat.read(left)).toContain('ran out of time');
    expect(await chat.tally()).toContain('**Ada**: 2 wins, 1 loss');
  },
  120_000,
);

describe('import', () => {
  const cleanUps: (() => unknown)[] = [];
  let backup = '';
  beforeAll(async () => {
    const defer: Defer = (cleanUp) => cleanUps.unshift(cleanUp);
    const env = { DATA_DIR: tempFolder(defer) };
    const chat = await chatWithBot(defer, { env });
    const zoe = chat.discord.addPerson('Zoë 🎲');
    await chat.drop(await chat.startMatch(zoe, chat.ben), '1212121', zoe, chat.ben);
    backup = await withStore(env, backupOf);
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  const fresh = () => ({ DATA_DIR: tempFolder(onTestFinished) });

  test.each([
    ['a BOM and CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`],
    ['UTF-16', (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ["npm's banner", (text: string) => `\n> fours@1 start\n> node main.js export\n\n${text}`],
  ])('takes a file with %s', async (_, save) => {
    const env = fresh();
    expect((await run(onTestFinished, env, 'import', saved(save(backup)))).status).toBe(0);
    expect(sorted(await withStore(env, backupOf))).toEqual(sorted(backup));
    expect(existsSync(join(env.DATA_DIR, 'playground'))).toBe(false);
  });

  test.each([
    [/"key":"tally/, '"key"', /line \d+: this is not valid JSON/],
    [/"moves":"1212121"/, '"moves":"1111111"', /line \d+: .*full column 1/],
    [/"wins":1/, '"wins":"one"', /line \d+: .*counts.*wins/],
    [/\{"end".*\n/, '', /line \d+: the file ends here/],
    [/.*"key":"pair.*\n/, '', /line \d+: the export had \d+ documents/],
    [/"version":1/, '"version":2', /line 1: a newer Fours/],
  ])('writes nothing when %s is damaged', async (part, damage, cause) => {
    const env = fresh();
    const result = await run(onTestFinished, env, 'import', saved(backup.replace(part, damage)));
    expect([result.status, result.output]).toEqual([1, expect.stringMatching(cause)]);
    expect(existsSync(join(env.DATA_DIR, 'bot'))).toBe(false);
  });

  test('refuses a store that has data, unless told to replace it', async () => {
    const env = fresh();
    const unreadable = '{"bucket":0,"key":"game:1","unreadable":"{oops"}';
    const other = `{"fours":"export","version":1}\n${unreadable}\n{"end":1}\n`;
    await run(onTestFinished, env, 'import', saved(backup));
    const refused = await run(onTestFinished, env, 'import', saved(other));
    expect([refused.status, refused.output]).toEqual([1, expect.stringContaining('--replace')]);
    await run(onTestFinished, env, 'import', saved(other), '--replace');
    expect((await run(onTestFinished, env, 'export')).stdout).toBe(other);
  });
});

test('export says so when there is no bot data, rather than write an empty backup', async () => {
  const result = await run(onTestFinished, {}, 'export');
  expect([result.status, result.stdout, result.output]).toEqual([
    1,
    '',
    expect.stringContaining('no bot data'),
  ]);
});
