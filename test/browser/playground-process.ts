import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../src/package-path.ts';

/** The built command, run as a newcomer runs it: in an empty folder and with no settings. */
export class PlaygroundProcess {
  url = '';
  private child: ChildProcess | undefined;
  private readonly folder = mkdtempSync(join(tmpdir(), 'fours-browser-'));

  /** After `kill`, this starts on the same port and data again. */
  async start(): Promise<void> {
    const child = spawn(process.execPath, [packagePath('dist', 'src', 'cli', 'main.js')], {
      cwd: this.folder,
      env: {
        DATA_DIR: join(this.folder, 'data'),
        PLAYGROUND_PORT: this.url ? new URL(this.url).port : '0',
      },
    });
    this.child = child;
    this.url = await new Promise((resolve, reject) => {
      let output = '';
      const read = (chunk: Buffer): void => {
        output += chunk.toString();
        const [address] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output) ?? [];
        if (address) resolve(address);
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('close', () => reject(new Error(`The playground did not start:\n${output}`)));
    });
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
