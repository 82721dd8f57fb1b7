import { Redis } from 'ioredis';
import { HOW_TO_INSTALL_REDIS } from '../../test/support/redis-program.ts';
import { hasRedis, RedisServer } from '../../test/support/redis-server.ts';
import type { Defer } from '../../test/support/scratch.ts';

/** A Redis of the benchmark's own, with its append-only file on. */
export class MeasuredRedis {
  private ownQuestions = 0;

  private constructor(
    readonly url: string,
    readonly client: Redis,
  ) {}

  static async start(defer: Defer): Promise<MeasuredRedis> {
    if (!hasRedis) throw new Error(`The benchmark needs Redis: ${HOW_TO_INSTALL_REDIS}.`);
    // A rewrite would fall into one measurement and not another.
    const { url } = await RedisServer.start(defer, ['--auto-aof-rewrite-percentage', '0']);
    const client = new Redis(url, { protocol: 2 });
    defer(() => client.disconnect());
    return new MeasuredRedis(url, client);
  }

  async cpuMs(): Promise<number> {
    const [user, system] = await this.info('cpu', ['used_cpu_user', 'used_cpu_sys']);
    return (Number(user) + Number(system)) * 1000;
  }

  /** By name, as Redis counts them, those inside scripts included. It leaves out this class's own. */
  async commands(): Promise<Record<string, number>> {
    const lines = (await this.client.info('commandstats')).matchAll(/^cmdstat_(.+):calls=(\d+)/gm);
    const counts = [...lines].map(([, name, calls]) => [name, Number(calls)]);
    const calls: Record<string, number> = Object.fromEntries(counts);
    return { ...calls, info: (calls.info ?? 0) - this.ownQuestions++ };
  }

  async usedMemory(): Promise<number> {
    return Number((await this.info('memory', ['used_memory']))[0]);
  }

  async version(): Promise<string | undefined> {
    return (await this.info('server', ['redis_version']))[0];
  }

  private async info(section: string, fields: string[]): Promise<(string | undefined)[]> {
    const text = await this.client.info(section);
    this.ownQuestions++;
    return fields.map((field) => new RegExp(`^${field}:(\\S+)`, 'm').exec(text)?.[1]);
  }
}
