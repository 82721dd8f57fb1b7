import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';
import { parseRedisUrl } from '../store/redis/url.ts';
import type { Settings } from './settings.ts';

/** An interaction token starts with `interaction` in base64, or follows an id in a route. */
const INTERACTION_TOKENS = /aW50ZXJhY3Rpb24[\w-]*|(?<=(?:webhooks|interactions)\/\d+\/)[\w-]+/g;
/** Only these are our own bugs, and so worth a stack. */
const BUGS = [TypeError, RangeError, ReferenceError];
const LOST = 'Part of the log could not be written. Check that its disk has room.';
const RETRY_MS = 1000;

/** discord.js and ioredis attach their request to an error, so only these parts are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    type: error.constructor.name,
    // JSON.parse quotes a piece of its input, and a stored game holds a token.
    message: error instanceof SyntaxError ? 'Not valid JSON' : error.message,
    stack: BUGS.some((bug) => error instanceof bug) ? error.stack : undefined,
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

function secretsOf({ DISCORD_TOKEN, DISCORD_CLIENT_SECRET, REDIS_URL }: Settings): string[] {
  const redis = REDIS_URL === undefined ? undefined : parseRedisUrl(REDIS_URL);
  const sentinel = redis?.topology === 'sentinel' ? redis.sentinelLogin : undefined;
  return [DISCORD_TOKEN, DISCORD_CLIENT_SECRET, redis?.login.password, sentinel?.password].flatMap(
    (secret) => (secret ? [secret, encodeURIComponent(secret)] : []),
  );
}

interface Output {
  readonly isTTY?: boolean;
  write(text: string, done: (error?: Error | null) => void): unknown;
}

// Without a listener, the error of a full disk or a closed pipe would end the process.
process.stderr.on('error', () => {});

/** Readable on a terminal, JSON elsewhere. Every text in it is cleared of secrets, as a last guard. */
export function createLog(settings: Settings, output: Output = process.stderr): Logger {
  const secrets = secretsOf(settings);
  const conceal = (name: string, value: unknown): unknown =>
    typeof value === 'string' && name !== 'time' && name !== 'level'
      ? secrets
          .reduce((text, secret) => text.replaceAll(secret, '[hidden]'), value)
          .replace(INTERACTION_TOKENS, '[hidden]')
      : value;
  const format = output.isTTY
    ? pretty.prettyFactory({ colorize: pretty.isColorSupported, translateTime: 'SYS:HH:MM:ss' })
    : (entry: unknown): string => `${JSON.stringify(entry)}\n`;
  let isCut = false;
  let notice: NodeJS.Timeout | undefined;
  const write = (line: string): void => {
    // A failed write may have left half a line, so the next starts on a new one.
    output.write((isCut ? '\n' : '') + format(JSON.parse(line, conceal)), (error) => {
      isCut = Boolean(error);
      if (!error) return;
      // If the notice cannot be written either, this callback schedules it again.
      clearTimeout(notice);
      notice = setTimeout(() => log.error(LOST), RETRY_MS).unref();
    });
  };
  const log = pino(
    {
      level: settings.LOG_LEVEL,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
    },
    { write },
  );
  return log;
}
