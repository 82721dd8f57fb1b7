import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { Child } from './child.ts';
import { findRedis } from './redis-program.ts';
import { type Defer, tempFolder } from './scratch.ts';

const program = findRedis();
export const hasRedis = program !== undefined;

/** What a server asks of its clients. `tls` holds the paths of PEM files. */
export interface Locks {
  password?: string;
  tls?: { ca: string; cert: string; key: string };
}

function listenOn(port: number, { password, tls }: Locks) {
  const login = password ? ['--requirepass', password] : [];
  if (!tls) return ['--port', `${port}`, ...login];
  const onlyTls = ['--port', '0', '--tls-port', `${port}`, '--tls-auth-clients', 'no'];
  const files = [
    '--tls-ca-cert-file',
    tls.ca,
    '--tls-cert-file',
    tls.cert,
    '--tls-key-file',
    tls.key,
  ];
  const peers = ['--tls-replication', 'yes', '--tls-cluster', 'yes'];
  return [...onlyTls, ...files, ...peers, ...login];
}

/** A real Redis of the test's own, which keeps its data across `restart`. */
export class RedisServer {
  child!: Child;

  private constructor(
    readonly port: number,
    private readonly args: string[],
    private readonly locks: Locks,
  ) {}

  /** `settings` follow the defaults and win. `before` is for a configuration file. */
  static async start(
    defer: Defer,
    settings: string[] = [],
    before: string[] = [],
    locks: Locks = {},
  ) {
    const storage = before.length > 0 ? [] : ['--save', '', '--appendonly', 'yes'];
    for (;;) {
      // Below the ports that the system hands out, as is a Cluster's bus at 10,000 more, so that
      // no outgoing connection takes the port while the server is down.
      const port = randomInt(12_000, 22_000);
      const place = [...listenOn(port, locks), '--bind', '127.0.0.1', '--dir', tempFolder(defer)];
      const server = new RedisServer(port, [...before, ...place, ...storage, ...settings], locks);
      defer(() => server.child?.kill());
      try {
        await server.restart();
        return server;
      } catch (error) {
        if (!server.child?.output.includes('Address already in use')) throw error;
      }
    }
  }

  get address() {
    return `127.0.0.1:${this.port}`;
  }

  get url() {
    return `redis://${this.address}`;
  }

  async restart() {
    if (!program) throw new Error('No redis-server was found');
    await this.child?.kill();
    this.child = new Child(program.path, this.args, { env: program.env });
    await this.child.printed(/Ready to accept connections|Sentinel ID is/);
  }

  async call(command: string, ...args: (string | number)[]) {
    const { password, tls } = this.locks;
    const redis = new Redis(this.port, '127.0.0.1', {
      enableReadyCheck: false,
      protocol: 2,
      password,
      tls: tls && { ca: readFileSync(tls.ca) },
    });
    try {
      return await redis.call(command, ...args);
    } finally {
      redis.disconnect();
    }
  }
}
