import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { setStage } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import { fours, MAIN } from '../support/fours.ts';
import { tempFolder } from '../support/scratch.ts';

const UNSHARE = 'unshare';
/** Makes a command process 1 of its own, as a container does. Only root on Linux may. */
const AS_PROCESS_ONE = ['--pid', '--fork', '--kill-child'];
const isPossible = spawnSync(UNSHARE, [...AS_PROCESS_ONE, 'true']).status === 0;

test.skipIf(!isPossible)('an export with the process id of the bot names the cause', async () => {
  const { chat, env } = await setStage(onTestFinished);
  const inContainer = (...args: string[]) => {
    const child = new Child(UNSHARE, [...AS_PROCESS_ONE, process.execPath, MAIN, ...args], {
      cwd: tempFolder(onTestFinished),
      env: { PATH: process.env.PATH, ...env },
    });
    onTestFinished(() => child.kill());
    return child;
  };
  await inContainer().printed(/Commands registered/);
  await chat.startMatch();

  const refused = inContainer('export');
  expect([await refused.exited, refused.stdout]).toEqual([1, '']);
  expect(refused.output).toMatch(/^Another container .* same process id .*docker exec.*\n$/);
  const withOwnId = fours(onTestFinished, ['export'], env);
  expect([await withOwnId.exited, withOwnId.stdout]).toEqual([0, expect.stringContaining('game:')]);
});
