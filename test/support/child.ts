import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** A process, with all that it has printed. */
export class Child {
  output = '';
  stdout = '';
  readonly exited: Promise<number | null>;
  readonly process: ChildProcess;
  private hasExited = false;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    this.process = spawn(command, args, options);
    this.process.stdout?.setEncoding('utf8').on('data', (text) => {
      this.stdout += text;
      this.output += text;
    });
    this.process.stderr?.setEncoding('utf8').on('data', (text) => {
      this.output += text;
    });
    this.exited = new Promise((resolve) =>
      this.process.on('close', (code) => {
        this.hasExited = true;
        resolve(code);
      }),
    );
  }

  async printed(pattern: RegExp) {
    const giveUpAt = Date.now() + 40_000;
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (this.hasExited || Date.now() > giveUpAt) {
        throw new Error(`Never printed ${pattern}:\n${this.output}`);
      }
      await sleep(10);
    }
  }

  signal(signal: NodeJS.Signals) {
    this.process.kill(signal);
  }

  async kill() {
    this.signal('SIGKILL');
    await this.exited;
  }
}
