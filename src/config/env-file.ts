import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { messageOf } from '../base/message-of.ts';
import { Problem } from '../base/problem.ts';
import { decodeText } from '../base/text-input.ts';
import { tidy } from '../base/tidy.ts';

const ENV_FILE = '.env';

/** Names that Notepad and file managers give the file by mistake. */
const MISNAMED = ['.env.txt', 'env.txt', '.env.rtf'];
const ASSIGNMENT = /^(?:(?:export|set)\s+|\$env:)?([\w.-]+)\s*(?:=|:\s)\s*(.*)$/i;
const QUOTED = /^["'“”„‘’«`](.*?)["'“”‘’»`](\s*|\s+#.*)$/;

export type Values = Readonly<Record<string, string | undefined>>;

export function readEnvText(): string {
  try {
    return existsSync(ENV_FILE) ? decodeText(readFileSync(ENV_FILE)) : '';
  } catch (error) {
    const reason = messageOf(error);
    throw new Problem(`Cannot read .env (${reason}). It must be a file that this user may read.`);
  }
}

/** The `.env` of the working folder, or nothing if there is none. */
export function readEnvFile(): Values {
  const misnamed = !existsSync(ENV_FILE) && MISNAMED.find((name) => existsSync(name));
  if (misnamed) throw new Problem(`Found ${misnamed}, but no .env. Rename it to exactly .env.`);
  const { values, strayLine } = parseEnv(readEnvText());
  if (strayLine === undefined) return values;
  // The line is not quoted, since it may well be a token that slipped off its own line.
  throw new Problem(
    `Line ${strayLine} of .env is not a setting. Write NAME=value on one line, or start the line with #.`,
  );
}

/** Mends what editors and copying do to the text, then lets dotenv read it. */
export function parseEnv(text: string): { values: Values; strayLine: number | undefined } {
  const lines = text.split('\n').map(tidy);
  const stray = lines.findIndex((line) => /^[^#]/.test(line) && !ASSIGNMENT.test(line));
  return {
    values: parse(lines.map(mend).join('\n')),
    strayLine: stray < 0 ? undefined : stray + 1,
  };
}

function mend(line: string): string {
  const [, name = '', written = ''] = ASSIGNMENT.exec(line) ?? [];
  const value = (QUOTED.exec(written)?.[1] ?? written.replace(/(^|\s)#.*/, '')).trim();
  // dotenv cuts an unquoted value at any #, and reads a double-quoted C:\new as two lines.
  const quote = value.includes("'") ? '`' : "'";
  // A last backslash would escape the closing quote. The space is trimmed later.
  const end = value.endsWith('\\') ? ` ${quote}` : quote;
  // A blank left over from .env.example must not undo a value above it.
  return value && `${name.toUpperCase()}=${quote}${value}${end}`;
}

/** Changes only these settings' lines, and leaves the file readable by its owner alone. */
export function writeEnvFile(changes: Readonly<Record<string, string>>): void {
  const lines = readEnvText().split('\n');
  if (lines.at(-1) === '') lines.pop();
  for (const [name, value] of Object.entries(changes)) {
    const isIt = (line: string): boolean =>
      ASSIGNMENT.exec(tidy(line))?.[1]?.toUpperCase() === name;
    if (!lines.some(isIt)) lines.push(`${name}=`);
    for (const [index, line] of lines.entries()) if (isIt(line)) lines[index] = `${name}=${value}`;
  }
  const target = existsSync(ENV_FILE) ? realpathSync(ENV_FILE) : ENV_FILE;
  const draft = `${target}.new`;
  try {
    rmSync(draft, { force: true });
    writeFileSync(draft, `${lines.join('\n')}\n`, { mode: 0o600 });
    renameSync(draft, target);
  } catch (error) {
    const reason = messageOf(error);
    throw new Problem(`Cannot write .env (${reason}). Run this in a folder that you may write to.`);
  }
}
