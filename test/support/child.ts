import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { Transcript } from './transcript.ts';

/** A process, with all that it has printed. */
export class Child extends Transcript {
  stdout = '';
  readonly exited: Promise<number | null>;
  readonly process: ChildProcess;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    super();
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
        this.hasEnded = true;
        resolve(code);
      }),
    );
  }

  signal(signal: NodeJS.Signals) {
    this.process.kill(signal);
  }

  async kill() {
    this.signal('SIGKILL');
    await this.exited;
  }
}
