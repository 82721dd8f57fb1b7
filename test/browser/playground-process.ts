import type { Child } from '../support/child.ts';
import { fours } from '../support/fours.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';

/** The built command, run as a newcomer runs it: in an empty folder and with no settings. */
export class PlaygroundProcess {
  url = '';
  private child: Child | undefined;
  private readonly cleanUps: Parameters<Defer>[0][] = [];
  private readonly defer: Defer = (cleanUp) => void this.cleanUps.unshift(cleanUp);
  private readonly folder = tempFolder(this.defer);

  /** After `kill`, this starts on the same port and data again. */
  async start(): Promise<void> {
    const env = { DATA_DIR: 'data', PLAYGROUND_PORT: this.url ? new URL(this.url).port : '0' };
    this.child = fours(this.defer, [], env, this.folder);
    [this.url] = await this.child.printed(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  }

  async kill(): Promise<void> {
    await this.child?.kill();
  }

  async remove(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp();
  }
}
