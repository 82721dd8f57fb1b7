import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Locks, RedisServer } from './redis-server.ts';
import { type Defer, tempFolder } from './scratch.ts';

const OPENSSL = 'openssl';
const HOW_TO_INSTALL_OPENSSL = 'install it with `apt install openssl` or `brew install openssl`';
const SLOTS = 16_384;
const REPLICATE_AT_ONCE = ['--repl-diskless-sync-delay', '0'];

/** Says how to get it when it is missing. */
export function hasOpenssl() {
  if (spawnSync(OPENSSL, ['version']).status === 0) return true;
  if (process.env.FOURS_NO_SKIP) throw new Error(`No openssl: ${HOW_TO_INSTALL_OPENSSL}.`);
  console.warn(`Skipping the TLS tests: ${HOW_TO_INSTALL_OPENSSL}.`);
  return false;
}

/** A new CA, and a certificate from it that suits both a server and a client. */
export function makeCertificates(defer: Defer, names = 'IP:127.0.0.1,DNS:localhost') {
  const cwd = tempFolder(defer);
  const openssl = (line: string) => execFileSync(OPENSSL, line.split(' '), { cwd, stdio: 'pipe' });
  writeFileSync(join(cwd, 'names'), `subjectAltName=${names}\n`);
  for (const file of ['ca.key', 'key']) openssl(`ecparam -name prime256v1 -genkey -out ${file}`);
  openssl('req -x509 -new -key ca.key -subj /CN=authority -out ca');
  openssl('req -new -key key -subj /CN=redis -out request');
  openssl('x509 -req -in request -CA ca -CAkey ca.key -set_serial 1 -extfile names -out cert');
  return { ca: join(cwd, 'ca'), cert: join(cwd, 'cert'), key: join(cwd, 'key') };
}

export interface Topology {
  url: string;
  /** The servers that take writes at the start. */
  primaries: RedisServer[];
}

export interface Replicated extends Topology {
  primary: RedisServer;
  replica: RedisServer;
  /** Resolves once the replica has all that was written before the call. */
  replicated: () => Promise<void>;
  /** Promotes the replica while the primary is still up, as for maintenance. */
  switchOver: () => Promise<void>;
}

async function until(what: string, holds: () => Promise<boolean>) {
  const giveUpAt = Date.now() + 45_000;
  while (!(await holds().catch(() => false))) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${what}`);
    await sleep(50);
  }
}

const says = async (server: RedisServer, pattern: RegExp, command: string, ...args: string[]) =>
  pattern.test(String(await server.call(command, ...args)));

function urlOf(kind: string, servers: RedisServer[], { password, tls }: Locks, path = '') {
  const secret = encodeURIComponent(password ?? '');
  const options = [
    tls && `ca=${tls.ca}`,
    password && kind === '+sentinel' && `sentinelPassword=${secret}`,
  ].filter(Boolean);
  const hosts = servers.map((server) => server.address).join(',');
  const query = options.length > 0 ? `?${options.join('&')}` : '';
  return `redis${tls ? 's' : ''}${kind}://${password ? `:${secret}@` : ''}${hosts}${path}${query}`;
}

function dataSettings({ password }: Locks) {
  return [...REPLICATE_AT_ONCE, ...(password ? ['--masterauth', password] : [])];
}

async function replicated(primary: RedisServer, replica: RedisServer, key = 'marker') {
  // A replica at offset 0 never stands for election.
  await primary.call('INCR', key);
  const offsetOf = async (server: RedisServer) =>
    Number(/master_repl_offset:(\d+)/.exec(String(await server.call('INFO')))?.[1]);
  const goal = await offsetOf(primary);
  await until('the replica', async () => {
    const isLinked = await says(replica, /master_link_status:up/, 'INFO');
    return isLinked && (await offsetOf(replica)) >= goal;
  });
}

export async function startSingle(defer: Defer, locks: Locks = {}): Promise<Topology> {
  const server = await RedisServer.start(defer, [], [], locks);
  return { url: urlOf('', [server], locks), primaries: [server] };
}

/** A primary, a replica and one Sentinel, since several can split their vote and wait it out. */
export async function startSentinel(defer: Defer, locks: Locks = {}): Promise<Replicated> {
  const settings = dataSettings(locks);
  const primary = await RedisServer.start(defer, settings, [], locks);
  const follow = ['--replicaof', '127.0.0.1', `${primary.port}`];
  const replica = await RedisServer.start(defer, [...settings, ...follow], [], locks);
  await replicated(primary, replica);

  const file = join(tempFolder(defer), 'sentinel.conf');
  const lines = [
    `sentinel monitor games 127.0.0.1 ${primary.port} 1`,
    'sentinel down-after-milliseconds games 3000',
    'sentinel failover-timeout games 5000',
    locks.password ? `sentinel auth-pass games "${locks.password}"` : '',
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
  const sentinel = await RedisServer.start(defer, [], [file, '--sentinel'], locks);
  await until('the Sentinel', () =>
    says(sentinel, /flags,slave,.*master-link-status,ok/, 'SENTINEL', 'REPLICAS', 'games'),
  );
  return {
    url: urlOf('+sentinel', [sentinel], locks, '/games'),
    primaries: [primary],
    primary,
    replica,
    replicated: () => replicated(primary, replica),
    switchOver: async () => {
      await until('a failover', () => says(sentinel, /OK/, 'SENTINEL', 'FAILOVER', 'games'));
      await sentinel.child.printed(/\+switch-master/);
    },
  };
}

function startNode(defer: Defer, locks: Locks) {
  const settings = ['--cluster-enabled', 'yes', '--cluster-node-timeout', '3000'];
  // However long a busy machine stalls the replica, it may still take over.
  const eager = ['--cluster-replica-validity-factor', '0'];
  return RedisServer.start(defer, [...settings, ...eager, ...dataSettings(locks)], [], locks);
}

async function formCluster(primaries: RedisServer[], others: RedisServer[] = []) {
  const share = Math.ceil(SLOTS / primaries.length);
  for (const [index, node] of primaries.entries()) {
    const slots = Array.from({ length: share }, (_, offset) => index * share + offset);
    await node.call('CLUSTER', 'ADDSLOTS', ...slots.filter((slot) => slot < SLOTS));
    await node.call('CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
  }
  const nodes = [...primaries, ...others];
  for (const [index, node] of nodes.entries()) {
    for (const { port } of nodes.slice(0, index)) {
      await node.call('CLUSTER', 'MEET', '127.0.0.1', port);
    }
  }
  for (const node of nodes) {
    await until('the Cluster', () => says(node, /cluster_state:ok/, 'CLUSTER', 'INFO'));
  }
}

/** Three primaries. */
export async function startCluster(defer: Defer, locks: Locks = {}): Promise<Topology> {
  const primaries = await Promise.all([1, 2, 3].map(() => startNode(defer, locks)));
  await formCluster(primaries);
  return { url: urlOf('+cluster', primaries, locks), primaries };
}

/** Three primaries, and a replica of the one that holds `bucket`. */
export async function startReplicatedCluster(
  defer: Defer,
  locks: Locks = {},
  bucket = 0,
): Promise<Replicated> {
  const primaries = await Promise.all([1, 2, 3].map(() => startNode(defer, locks)));
  const replica = await startNode(defer, locks);
  await formCluster(primaries, [replica]);

  const marker = `marker:{${bucket}}`;
  const slot = Number(await replica.call('CLUSTER', 'KEYSLOT', marker));
  const primary = primaries[Math.floor(slot / Math.ceil(SLOTS / 3))] as RedisServer;
  const id = String(await primary.call('CLUSTER', 'MYID'));
  await replica.call('CLUSTER', 'REPLICATE', id);
  // A primary votes only for a replica that it knows of.
  for (const node of primaries) {
    await until('gossip', () => says(node, new RegExp(`slave ${id}`), 'CLUSTER', 'NODES'));
  }
  await replicated(primary, replica, marker);
  return {
    url: urlOf('+cluster', primaries, locks),
    primaries,
    primary,
    replica,
    replicated: () => replicated(primary, replica, marker),
    switchOver: async () => {
      await replica.call('CLUSTER', 'FAILOVER');
      await until('a failover', () => says(primary, /role:slave/, 'INFO'));
    },
  };
}
