import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/base/package-path.ts';
import { Progress } from '../../src/cli/progress.ts';
import { FORM } from '../../src/cli/solve/written-game.ts';
import { Child } from '../support/child.ts';
import { tempFolder } from '../support/scratch.ts';

const FULL_BOARD = '121212212121343434434343565656656565777777';

function start(args: string[] = [], cwd = tempFolder(onTestFinished)) {
  const main = packagePath('dist', 'src', 'cli', 'main.js');
  const child = new Child(process.execPath, [main, 'solve', ...args], { cwd, env: {} });
  onTestFinished(() => child.kill());
  return child;
}

async function run(input: string, args: string[] = [], cwd?: string) {
  const child = start(args, cwd);
  let stderr = '';
  child.process.stderr?.on('data', (text) => {
    stderr += text;
  });
  child.process.stdin?.end(input);
  return { status: await child.exited, stdout: child.stdout, stderr };
}

describe('fours solve', () => {
  test('answers for the side to move, with no settings and no store', async () => {
    const folder = tempFolder(onTestFinished);
    expect(await run('4\n3\n1\n', [], folder)).toEqual({
      status: 0,
      stdout: '4 loss\n3 draw\n1 win\n',
      stderr: '',
    });
    expect(readdirSync(folder)).toEqual([]);
  });

  test('prints scores with --exact, with or without the book', async () => {
    for (const args of [['--exact'], ['--exact', '--no-book']]) {
      expect(await run(`27374\n1 2 1 2 1 2\n448\n${FULL_BOARD.slice(0, -1)}\n`, args)).toEqual({
        status: 1,
        stdout: `27374 -18\n121212 18\n${FULL_BOARD.slice(0, -1)} 0\n`,
        stderr: 'Line 3: move 3 is not a column from 1 to 7.\n',
      });
    }
  });

  test('searches with --no-book', async () => {
    expect((await run('27374\n121212', ['--no-book'])).stdout).toBe('27374 loss\n121212 win\n');
  });

  test('reads a file as Windows and spreadsheets save it', async () => {
    const folder = tempFolder(onTestFinished);
    const text = '\ufeff27374 -18\r\n\r\n# Mine\r\n  121212\tup\r\n,,\r\n"273747",a\r\n27374;b';
    writeFileSync(join(folder, 'my games.txt'), Buffer.from(text, 'utf16le'));
    expect(await run('', ['my games.txt'], folder)).toEqual({
      status: 0,
      stdout: '27374 loss\n121212 win\n273747 win\n27374 loss\n',
      stderr: '',
    });
  });

  test('names each bad line and its cause, and goes on', async () => {
    const lines = [
      '448',
      '',
      '1111111',
      '1212121',
      '12121212',
      FULL_BOARD,
      '4 4',
      ',4',
      '44x3',
      '27374',
    ];
    const { status, stdout, stderr } = await run(lines.join('\n'));
    expect(stderr.trimEnd().split('\n')).toEqual([
      'Line 1: move 3 is not a column from 1 to 7.',
      'Line 3: move 7 is in full column 1.',
      'Line 4: the game is over: move 7 won it.',
      'Line 5: move 8 comes after the game was won.',
      'Line 6: the game is over: the board is full.',
      `Line 7: it is unclear which numbers are the moves. ${FORM}.`,
      `Line 8: the moves must come first. ${FORM}.`,
      `Line 9: move 3 is not a column from 1 to 7. ${FORM}.`,
    ]);
    expect(stdout).toBe('27374 loss\n');
    expect(status).toBe(1);
  });

  test('answers nothing of input that counts columns from 0', async () => {
    const folder = tempFolder(onTestFinished);
    const text = 'Moves: 3\n3 3 0\n33\n';
    writeFileSync(join(folder, 'games.txt'), text);
    const refused = { status: 1, stdout: '', stderr: expect.stringMatching(/^Line 2 .*from 0/) };
    expect(await run(text)).toEqual(refused);
    expect(await run('', ['games.txt'], folder)).toEqual(refused);
  });

  test('takes a 0 for a slip where there is a column 7', async () => {
    expect(await run('3\n330\n27374\n')).toMatchObject({
      status: 1,
      stdout: '3 draw\n27374 loss\n',
    });
  });

  test('answers nothing of a table whose moves are not first', async () => {
    expect(await run('id,moves\n12,4\n')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('not in the first column'),
    });
  });

  test('says so when there is nothing to solve', async () => {
    const stderr = 'There are no positions in the input.\n';
    expect(await run('\n')).toEqual({ status: 0, stdout: '', stderr });
  });

  test.each([
    ['missing.txt', 'Cannot read missing.txt: there is no such file.\n'],
    ['.', 'Cannot read .: it is a folder.\n'],
  ])('explains why it cannot read %s', async (file, stderr) => {
    expect(await run('', [file])).toEqual({ status: 1, stdout: '', stderr });
  });

  test('answers each line as it comes, and stops quietly when its reader has gone', async () => {
    const child = start();
    child.process.stdin?.write('3\n');
    await child.printed(/3 draw/);
    child.process.stdin?.write('27374\n');
    await child.printed(/27374 loss/);
    child.process.stdout?.destroy();
    child.process.stdin?.write('121212\n');
    expect(await child.exited).toBe(0);
    expect(child.output).toBe('3 draw\n27374 loss\n');
  });
});

describe('the progress line', () => {
  function written(isTTY: boolean) {
    const writes: string[] = [];
    const progress = new Progress({ isTTY, columns: 8, write: (text) => writes.push(text) });
    progress.show('Solving line 1');
    progress.clear();
    progress.clear();
    return writes;
  }

  test('fits the terminal, and is erased once', () => {
    expect(written(true)).toEqual(['\r\x1b[KSolving', '\r\x1b[K']);
  });

  test('stays out of a file or a pipe', () => {
    expect(written(false)).toEqual([]);
  });
});
