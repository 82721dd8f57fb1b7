import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { languages } from '../../src/ui/catalogues.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { withCleanUp } from '../support/clean-up.ts';
import { LONG_GAME } from './audience.ts';
import type { Links } from './bot.ts';

const PROBE = fileURLToPath(new URL('probe.js', import.meta.url));
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Many frames long. */
const LAG_MS = 100;
/** Longer than a chip's fall, and than it takes for a load's last request to be made. */
const REST_MS = 350;

/** Plays one game on two phones: half of it with a lag, for the frames, and half on plain loopback. */
export async function timeTaps(defer: Defer, browser: Browser, links: Links) {
  const red = await openOnPhone(defer, browser, links.red);
  const black = await openOnPhone(defer, browser, links.black);
  const [frames, toOpponent] = [[], []] as [number[], number[]];
  for (const [index, column] of LONG_GAME.split('').entries()) {
    const [own, other] = index % 2 === 0 ? [red, black] : [black, red];
    const isLagged = index < LONG_GAME.length / 2;
    await own.evaluate(`probe.lagMs = ${isLagged ? LAG_MS : 0}`);
    await own
      .locator('.column')
      .nth(Number(column) - 1)
      .tap();
    // Asking the pages at once would compete with what is being timed.
    await sleep(REST_MS);
    const tap = await noted<{ at: number; frames: number }>(own, `taps[${index + 1}]`);
    const shownAt = await noted<number>(other, `shownAt[${index + 1}]`);
    if (isLagged) frames.push(tap.frames);
    else toOpponent.push(shownAt - tap.at);
  }
  return { frames, toOpponent };
}

/** By language, every byte that the bot sends to a new browser until its board shows. */
export async function weighFirstLoads(defer: Defer, browser: Browser, link: string) {
  const address = new URL(link);
  const meter = await startMeter(defer, Number(address.port));
  address.port = `${meter.port}`;
  const bytes = new Map<string, number>();
  for (const language of languages) {
    address.searchParams.set('lang', language);
    await withCleanUp(async (deferHere) => {
      const before = meter.bytes;
      const page = await openOnPhone(deferHere, browser, address.href);
      await page.locator(`html[lang="${language}"]`).waitFor({ state: 'attached' });
      await sleep(REST_MS);
      bytes.set(language, meter.bytes - before);
    });
  }
  return bytes;
}

/** In a context of its own, so that nothing is cached. */
async function openOnPhone(defer: Defer, browser: Browser, link: string): Promise<Page> {
  const page = await browser.newPage(PHONE);
  defer(() => page.close());
  await page.addInitScript({ path: PROBE });
  await page.goto(link);
  await page.locator('.board').waitFor();
  return page;
}

/** Waits for something that probe.js notes. */
async function noted<Value>(page: Page, path: string): Promise<Value> {
  for (const giveUpAt = Date.now() + 30_000; Date.now() < giveUpAt; await sleep(50)) {
    const value = await page.evaluate<Value | undefined>(`probe.${path}`);
    if (value !== undefined) return value;
  }
  throw new Error(`A page never noted ${path}`);
}

/** Counts below HTTP, so that no header, request or socket can be left out. */
async function startMeter(defer: Defer, botPort: number) {
  const server = createServer((browser) => {
    const bot = connect(botPort, '127.0.0.1').on('data', ({ length }) => {
      meter.bytes += length;
    });
    pipeline(browser, bot, browser, () => {});
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => void server.close());
  const meter = { port: (server.address() as AddressInfo).port, bytes: 0 };
  return meter;
}
