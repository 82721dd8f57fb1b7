import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { linksFor, pageSettings } from '../support/pages.ts';
import { chatWithTime } from '../support/time.ts';
import { Night } from '../tournaments/night.ts';

describe.skipIf(skipWithoutBrowser())('a tournament on a phone', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function start() {
    const { chat, env, stop } = await chatWithTime(onTestFinished, { env: await pageSettings() });
    await stop();
    const night = new Night(chat);
    await night.runBot(onTestFinished, env);
    return { night, chat };
  }

  async function open(link = '', width = 390) {
    const page = await browser.newPage({ viewport: { width, height: 750 }, hasTouch: true });
    onTestFinished(() => page.close());
    await page.goto(link);
    return page;
  }

  const says = (page: Page, words: string | RegExp) => page.getByText(words).first().waitFor();

  test('a pair’s second game opens in place, and the bracket has the score', async () => {
    const { night, chat } = await start();
    const { ben, cleo } = chat;
    const lobby = await night.begin([ben, cleo], { games: 2, name: 'Friday <b>Fours' });
    const first = await night.board(lobby, 1);
    const seat = await open((await linksFor(chat, ben, first))[0]);
    await says(seat, /^Final · Game 1 of 2/);
    await night.lose(first, ben);
    const second = await night.board(lobby, 2);
    await says(seat, /^Final · Game 2 of 2/);
    await night.lose(second, ben);
    await night.says(lobby, 'is the champion');
    const standings = await open((await linksFor(chat, chat.ada, lobby)).at(-1));
    await says(standings, /Cleo.? is the champion/);
    expect(await standings.locator('h1').textContent()).toBe('Friday <b>Fours');
    expect(await standings.locator('.bracket li > b').allTextContents()).toEqual(['0', '2']);
  });

  test('a full league’s crosstable fits', async () => {
    const { night, chat } = await start();
    const { ada, ben } = chat;
    const lobby = await night.begin([ada, ben, ...chat.discord.addPeople(10)], {
      format: 'league',
    });
    const begun = await night.posted('has begun');
    for (const player of [ada, ben])
      await chat.press(player, await chat.press(player, begun, 'My game'), 'Play');
    await night.win(await night.board(lobby, 1), ben);
    const page = await open((await linksFor(chat, ada, lobby)).at(-1), 320);
    const firstRow = page.locator('.crosstable tbody tr').first();
    await expect.poll(() => firstRow.textContent()).toBe(`A2${'·'.repeat(10)}`);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    // Nobody can scroll a stream.
    await page.setViewportSize({ width: 1280, height: 720 });
    expect(await page.evaluate('document.documentElement.scrollHeight')).toBe(720);
  });
});
