import { z } from 'zod';
import { explainPlaceholder } from './placeholder.ts';

const FIX = 'Open the Bot page of your application, press Reset Token, and copy that';

/** The other values in the developer portal that get pasted in its place. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/^\d{17,20}$/, "the application's id"],
  [/^[\w-]{32}$/, 'a client secret'],
  [/^[\da-f]{64}$/, 'the public key'],
];

export const tokenSchema = z
  .string()
  .transform((pasted) => pasted.replace(/^[\s"'“”‘’]*(Bot\s+)?|[\s"'“”‘’]*$/gi, ''))
  .superRefine((token, context) => {
    const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(token))?.[1];
    if (lookalike) context.addIssue(`looks like ${lookalike}, not a bot token. ${FIX}`);
    else if (!/^[!-~]+$/.test(token) || explainPlaceholder('', token))
      context.addIssue(`must be a token, with no spaces. ${FIX}`);
  });
