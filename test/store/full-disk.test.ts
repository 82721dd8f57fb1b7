import { execFileSync } from 'node:child_process';
import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeChat } from '../../src/playground/chat-file.ts';
import { EmbeddedStore } from '../../src/store/embedded/store.ts';
import { setStage } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import { MAIN } from '../support/fours.ts';
import { movesOf, textOf } from '../support/reading.ts';
import { tempFolder } from '../support/scratch.ts';
import { change } from './contract.ts';

/** LMDB ends a commit through a descriptor of its own, which this points at a full device. */
function failLastWrite(folder: string) {
  const isIt = (fd: string) =>
    existsSync(`/proc/self/fd/${fd}`) &&
    readlinkSync(`/proc/self/fd/${fd}`) === join(folder, 'data.mdb') &&
    Number(readFileSync(`/proc/self/fdinfo/${fd}`, 'utf8').replace(/.*flags:\s*(\d+).*/s, '0o$1')) &
      constants.O_DSYNC;
  const target = Number(readdirSync('/proc/self/fd').find(isIt));
  closeSync(target);
  const lower = [];
  for (let fd = openSync('/dev/full', 'w'); fd < target; fd = openSync('/dev/full', 'w'))
    lower.push(fd);
  for (const fd of lower) closeSync(fd);
}

test.runIf(process.platform === 'linux')(
  'the store resumes after the disk was full for the last write of a commit',
  async () => {
    const folder = tempFolder(onTestFinished);
    const store = new EmbeddedStore(folder);
    onTestFinished(() => store.close());
    const put = (key: string) => store.commit(0, change({ documents: { [key]: 'kept' } }));
    await put('before');
    failLastWrite(folder);
    await expect(store.replace(async () => {})).rejects.toThrow('its disk has room');
    expect(await store.read(0, ['before'])).toEqual(['kept']);
    failLastWrite(folder);
    expect(await put('after')).toBe(true);
    expect(await store.read(0, ['before', 'after'])).toEqual(['kept', 'kept']);
  },
);

test.runIf(process.platform === 'linux')(
  'with its log on a full disk, the bot stays up, resumes, and says so',
  async () => {
    const { chat, env } = await setStage(onTestFinished);
    const cwd = tempFolder(onTestFinished);
    const log = () => readFileSync(join(cwd, 'log'), 'utf8');
    const file = openSync(join(cwd, 'log'), 'a');
    const bot = new Child(process.execPath, [MAIN], { cwd, env, stdio: ['ignore', file, file] });
    onTestFinished(() => bot.kill());
    const limit = (size: string) =>
      execFileSync('prlimit', [`--pid=${bot.process.pid}`, `--fsize=${size}:`]);
    await expect.poll(log, { timeout: 40_000 }).toContain('Commands registered');
    const board = await chat.drop(await chat.startMatch(), '12');

    limit('1');
    for (const column of '33') {
      expect(textOf(await chat.press(chat.ada, board, column))).toContain('not sure');
    }
    limit('unlimited');
    await expect.poll(log).toContain('Part of the log could not be written');
    expect(movesOf(await chat.press(chat.ada, board, '3'))).toBe('123');
  },
);

test.runIf(process.platform === 'linux')(
  'a first start on a full disk names the cause',
  async () => {
    const { env } = await setStage(onTestFinished);
    const options = { cwd: env.DATA_DIR, env: { PATH: process.env.PATH, ...env } };
    const bot = new Child('prlimit', ['--fsize=1', process.execPath, MAIN], options);
    onTestFinished(() => bot.kill());
    expect(await bot.exited).toBe(1);
    expect(bot.output).toMatch(/^Cannot use the store.*its disk has room/m);
  },
);

test("the playground's chat warns once while it cannot be saved, and is saved later", async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const obstacle = join(tempFolder(onTestFinished), 'playground');
  const path = join(obstacle, 'chat.json');
  writeFileSync(obstacle, '');
  for (const version of [1, 2]) writeChat(path, { version } as never);
  expect(warn).toHaveBeenCalledOnce();
  rmSync(obstacle);
  await expect.poll(() => existsSync(path)).toBe(true);
  expect(readFileSync(path, 'utf8')).toBe('{"version":2}');
});
