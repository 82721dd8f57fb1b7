import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const HOW_TO_INSTALL =
  'install Chrome or Chromium (such as `apt install chromium`), or set CHROMIUM_PATH';

function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROMIUM_PATH) return CHROMIUM_PATH;
  const windowsRoots = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA];
  return [
    ...PATH.split(delimiter).flatMap((folder) => PROGRAMS.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...windowsRoots.flatMap((root) =>
      root ? [join(root, 'Google', 'Chrome', 'Application', 'chrome.exe')] : [],
    ),
  ].find((path) => existsSync(path));
}

/** Whether browser tests must be skipped, saying why if so. FOURS_NO_SKIP lets them fail instead. */
export function skipWithoutBrowser(): boolean {
  if (findChromium() || process.env.FOURS_NO_SKIP) return false;
  process.stderr.write(`Skipping the browser tests: ${HOW_TO_INSTALL}.\n`);
  return true;
}

export async function launchBrowser(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`No browser found: ${HOW_TO_INSTALL}.`);
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  });
}
