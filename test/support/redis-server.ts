import { Redis } from 'ioredis';
import { Child } from './child.ts';
import { findRedis } from './redis-program.ts';
import { type Defer, freePort, tempFolder } from './scratch.ts';

const program = findRedis();
export const hasRedis = program !== undefined;

/** A real Redis of the test's own, which keeps its data across `restart`. */
export class RedisServer {
  child!: Child;

  private constructor(
    readonly port: number,
    private readonly args: string[],
  ) {}

  /** `settings` follow the defaults and win. `before` is for a configuration file. */
  static async start(defer: Defer, settings: string[] = [], before: string[] = []) {
    const port = await freePort();
    const defaults = ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', tempFolder(defer)];
    const storage = before.length > 0 ? [] : ['--save', '', '--appendonly', 'yes'];
    const server = new RedisServer(port, [...before, ...defaults, ...storage, ...settings]);
    defer(() => server.child.kill());
    await server.restart();
    return server;
  }

  get url() {
    return `redis://127.0.0.1:${this.port}`;
  }

  async restart() {
    if (!program) throw new Error('No redis-server was found');
    await this.child?.kill();
    this.child = new Child(program.path, this.args, { env: program.env });
    await this.child.printed(/Ready to accept connections|Sentinel ID is/);
  }

  async call(command: string, ...args: (string | number)[]) {
    const redis = new Redis(this.port, '127.0.0.1', { enableReadyCheck: false, protocol: 2 });
    try {
      return await redis.call(command, ...args);
    } finally {
      redis.disconnect();
    }
  }
}
