import { readFileSync } from 'node:fs';
import { Problem } from '../base/problem.ts';
import { decodeText } from '../base/text-input.ts';
import { tidy } from '../base/tidy.ts';

/** Reads the secret that a setting such as `DISCORD_TOKEN_FILE` points at. */
export function readSecretFile(setting: string, path: string): string {
  let secret: string;
  try {
    secret = tidy(decodeText(readFileSync(path)));
  } catch (error) {
    // Not the message, which quotes the path: that may be the secret itself, put there by mistake.
    const { code } = error as NodeJS.ErrnoException;
    throw new Problem(`${setting} must be the path of a file that this user may read (${code}).`);
  }
  if (secret && !secret.includes('\n')) return secret;
  throw new Problem(`${setting} must point at a file that holds the value alone, on one line.`);
}
