import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decodeText } from '../../src/base/text-input.ts';
import { parseEnv } from '../../src/config/env-file.ts';
import { parseSettings } from '../../src/config/settings.ts';
import { Chat } from '../support/chat.ts';
import { fours } from '../support/fours.ts';
import { tempFolder } from '../support/scratch.ts';

const TOKEN = 'first.second.third';
const read = (saved: string | Buffer) =>
  parseSettings(parseEnv(decodeText(Buffer.from(saved))).values);

test.each([
  ['a BOM and CRLF', `\ufeffDISCORD_TOKEN=${TOKEN}\r\n`],
  ['UTF-16', Buffer.from(`\ufeffDISCORD_TOKEN=${TOKEN}\r\n`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeffDISCORD_TOKEN=${TOKEN}\n`, 'utf16le').swap16()],
  ['curly quotes in UTF-16 with no BOM', Buffer.from(`DISCORD_TOKEN=“${TOKEN}”`, 'utf16le')],
  ['curly quotes', `DISCORD_TOKEN=“${TOKEN}”`],
  ['curly single quotes and a comment', `DISCORD_TOKEN=‘${TOKEN}’ # mine`],
  ['one quote only', `DISCORD_TOKEN="${TOKEN}`],
  ['stray spaces', `  DISCORD_TOKEN \u00a0=\t " ${TOKEN} "\u200b `],
  ['a Bot prefix', `DISCORD_TOKEN="Bot ${TOKEN}"`],
  ['export', `export DISCORD_TOKEN=${TOKEN}`],
  ['set', `set discord_token=${TOKEN}`],
  ['a blank of the same name below', `DISCORD_TOKEN=${TOKEN}\nDISCORD_TOKEN=`],
])('reads a token saved with %s', (_, saved) => {
  expect(read(saved).DISCORD_TOKEN).toBe(TOKEN);
});

test.each(['C:\\new\\fours', 'games#1', "Ada's#1"])('keeps the folder %s whole', (folder) => {
  for (const written of [folder, `"${folder}"`, `${folder} # here`]) {
    expect(read(`DATA_DIR=${written}`).DATA_DIR).toBe(folder);
  }
});

test('a last backslash does not run on into the next line', () => {
  expect(read('DATA_DIR=C:\\fours\\\nCOLOUR="#fff"').DATA_DIR).toBe('C:\\fours\\');
});

const SECRET = 'x'.repeat(32);

test.each([
  ['.env', `DISCORD_TOKEN=${SECRET}`, /^DISCORD_TOKEN looks like a client secret.*Reset Token/],
  ['.env', 'DISCORD_TOKEN=1200000000000000001', /looks like the application's id/],
  [
    '.env',
    `DISCORD_TOKNE=${SECRET}`,
    /^DISCORD_TOKNE is not a setting. Did you mean DISCORD_TOKEN/,
  ],
  ['.env', `BOT_TOKEN=${SECRET}`, /Did you mean DISCORD_TOKEN/],
  ['.env', 'TURN_SECOND=60', /Did you mean TURN_SECONDS/],
  ['.env', `DISCORD_TOKEN=\n${SECRET}`, /^Line 2 of .env is not a setting/],
  ['.env.txt', 'TURN_SECONDS=60', /^Found .env.txt, but no .env. Rename/],
])('%s with %j stops the start with its cause', async (name, content, cause) => {
  const folder = tempFolder(onTestFinished);
  writeFileSync(join(folder, name), content);
  const { discord } = await Chat.start(onTestFinished);
  const bot = fours(onTestFinished, [], { DISCORD_API_URL: discord.apiUrl }, folder);
  expect([await bot.exited, bot.output]).toEqual([1, expect.stringMatching(cause)]);
  expect(bot.output).not.toContain(SECRET);
});
