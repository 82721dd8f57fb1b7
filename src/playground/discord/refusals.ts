import type { z } from 'zod';

/** An error response of the REST API. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: { message: string; code?: number; [detail: string]: unknown },
    readonly headers: Record<string, string> = {},
  ) {
    super(body.message);
  }
}

const REFUSALS = {
  unauthorized: [401, 0, '401: Unauthorized'],
  unknownRoute: [404, 0, '404: Not Found'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownGuild: [404, 10004, 'Unknown Guild'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownUser: [404, 10013, 'Unknown User'],
  unknownEmoji: [404, 10014, 'Unknown Emoji'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  tooManyEmoji: [400, 30008, 'Maximum number of emojis reached'],
  tooManyCreates: [400, 30034, 'Max number of daily application command creates has been reached'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [
    400,
    40094,
    'This interaction has hit the maximum number of follow up messages',
  ],
  missingAccess: [403, 50001, 'Missing Access'],
  notTheAuthor: [403, 50005, 'Cannot edit a message authored by another user'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  closedToDms: [403, 50007, 'Cannot send messages to this user'],
  notATextChannel: [400, 50008, 'Cannot send messages in a non-text channel'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  wrongChannelType: [400, 50024, 'Cannot execute action on this channel type'],
  expiredToken: [401, 50027, 'Invalid Webhook Token'],
  threadArchived: [400, 50083, 'Thread is archived'],
  malformedBody: [400, 50109, 'The request body contains invalid JSON.'],
  threadExists: [400, 160004, 'A thread has already been created for this message'],
  threadLocked: [403, 160005, 'Thread is locked'],
} as const;

export function refusal(name: keyof typeof REFUSALS): Refusal {
  const [status, code, message] = REFUSALS[name];
  return new Refusal(status, { message, code });
}

export type FieldPath = readonly PropertyKey[];

interface FieldError {
  path: FieldPath;
  code: string;
  message: string;
}

/** Discord nests errors along the field's path, and ends each branch with an `_errors` list. */
function nest(errors: FieldError[], depth: number): object {
  const here = errors.filter(({ path }) => path.length === depth);
  if (here.length > 0) return { _errors: here.map(({ code, message }) => ({ code, message })) };
  const keys = new Set(errors.map(({ path }) => String(path[depth])));
  return Object.fromEntries(
    [...keys].map((key) => {
      const below = errors.filter(({ path }) => String(path[depth]) === key);
      return [key, nest(below, depth + 1)];
    }),
  );
}

function invalidForm(errors: FieldError[]): Refusal {
  return new Refusal(400, { message: 'Invalid Form Body', code: 50035, errors: nest(errors, 0) });
}

export function invalidField(path: FieldPath, code: string, message: string): Refusal {
  return invalidForm([{ path, code, message }]);
}

/** Runs a check of the part of a body under `key`, so that its errors name the whole path. */
export function underField<T>(key: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal && error.body.errors) {
      error.body.errors = { [key]: error.body.errors };
    }
    throw error;
  }
}

const CODE_OF_ISSUE: Record<string, string> = {
  too_big: 'BASE_TYPE_MAX_LENGTH',
  too_small: 'BASE_TYPE_MIN_LENGTH',
  invalid_value: 'BASE_TYPE_CHOICES',
};

export function parseForm<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw invalidForm(
    result.error.issues.map(({ path, code, message }) => ({
      path,
      code: CODE_OF_ISSUE[code] ?? 'BASE_TYPE_INVALID',
      message,
    })),
  );
}

/** An optional field. Discord takes null for absent, except where null clears something. */
export function optional<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}
