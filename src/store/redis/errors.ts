import { messageOf } from '../../base/message-of.ts';

/** The first pattern that matches an error gives its fix. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/sentinel.*(WRONGPASS|NOAUTH)/, 'Check sentinelPassword and sentinelUsername in REDIS_URL'],
  [/No such master/, 'Check that REDIS_URL gives the name that the Sentinels monitor'],
  [/WRONGPASS|NOAUTH/, 'Check the user and password in REDIS_URL'],
  [/NOPERM/, "Widen the permissions of REDIS_URL's user"],
  [/DB index|SELECT/, 'Check the database number in REDIS_URL'],
  [/cluster support disabled/, 'Take +cluster out of REDIS_URL'],
  [/ENOENT/, 'Check that Redis runs, and that REDIS_URL has the path of its unixsocket'],
  [/EACCES \//, "Let this user write to the socket: see unixsocketperm in Redis's configuration"],
  [/altnames/, 'Use the name on the certificate in REDIS_URL, or add ?servername=NAME'],
  [/alert.*(certificate|unknown ca)/, 'Give REDIS_URL a client certificate: ?cert=FILE&key=FILE'],
  [/certificate has expired/, "Renew the server's certificate"],
  [
    /certificate/,
    'To trust a private CA, add ?ca=FILE to REDIS_URL, or ?verify=none if your provider gives none',
  ],
  [/ECONNRESET|ETIMEDOUT|SSL|TLS/, 'Check REDIS_URL, and whether it needs redis or rediss (TLS)'],
];

/** Errors that ioredis raises as a result of another, and that would bury the cause. */
const FOLLOW_ON = /^(All sentinels are|Failed to refresh slots|Stream isn't|Connection is closed)/;

/** A connection error's cause and fix, if it has its own. On a Cluster, `node` is the address. */
export function explain(error: Error, node?: string): string | undefined {
  // A name with several addresses fails with an empty message.
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  // Redis quotes the arguments of a command that it does not know, even those of AUTH.
  const reason = cause.replace(/, with args beginning.*/s, '').trim();
  if (FOLLOW_ON.test(reason)) return undefined;
  const fix = FIXES.find(([pattern]) => pattern.test(reason))?.[1] ?? 'Check REDIS_URL';
  return `Cannot reach Redis${node ? ` at ${node}` : ''} (${reason}). ${fix}`;
}
