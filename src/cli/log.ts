import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';
import type { Settings } from './settings.ts';

/** discord.js's errors carry their request, with its token, so only these parts are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause } = error;
  return { type: name, message, stack, cause: cause === undefined ? cause : describeError(cause) };
}

/** Readable on a terminal, JSON elsewhere, and always on standard error. */
export function createLog(settings: Settings): Logger {
  return pino(
    { level: settings.LOG_LEVEL, base: null, serializers: { err: describeError } },
    process.stderr.isTTY ? pretty({ destination: 2, sync: true }) : process.stderr,
  );
}
