import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { messageOf } from '../../message-of.ts';
import { Problem } from '../problem.ts';
import { decodeText } from '../text-input.ts';

const ENV_FILE = '.env';

/** What Notepad and file managers make of the name. */
const MISNAMED = ['.env.txt', 'env.txt', '.env.rtf'];
const ASSIGNMENT = /^(?:(?:export|set)\s+|\$env:)?([\w.-]+)\s*(?:=|:\s)\s*(.*)$/i;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;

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

/** Mends what editors and copying do to each line, then lets dotenv read it. */
export function parseEnv(text: string): { values: Values; strayLine: number | undefined } {
  const values: Record<string, string> = {};
  let strayLine: number | undefined;
  for (const [index, line] of text.split('\n').map(tidy).entries()) {
    const [, name, written = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined) {
      if (line !== '' && !line.startsWith('#')) strayLine ??= index + 1;
      continue;
    }
    const value = unquoted(written);
    // A blank left over from .env.example must not undo a value above it.
    if (value !== '') values[name.toUpperCase()] = value;
  }
  return { values, strayLine };
}

function tidy(line: string): string {
  return line.replace(INVISIBLE, '').trim();
}

function unquoted(written: string): string {
  const quoted = /^["'“”„‘’«`](.*?)["'“”‘’»`](\s*|\s+#.*)$/.exec(written)?.[1];
  const bare = quoted ?? written.replace(/(^|\s)#.*/, '');
  // Otherwise dotenv cuts a value at any #, and in double quotes reads C:\new as two lines.
  const quote = bare.includes("'") ? '`' : "'";
  return (parse(`VALUE=${quote}${bare}${quote}`).VALUE ?? '').trim();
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
