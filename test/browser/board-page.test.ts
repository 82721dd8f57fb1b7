import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { runBot } from '../support/bots.ts';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { beatComputer } from '../support/ladder.ts';
import { linksFor, PageSocket, pageSettings } from '../support/pages.ts';
import { chatWithTime } from '../support/time.ts';
import { Night } from '../tournaments/night.ts';
import { ChatPage } from './chat-page.ts';
import { PlaygroundProcess } from './playground-process.ts';

const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true };

describe.skipIf(skipWithoutBrowser())('the board page', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  /** Fails the test on any error, anything that the policy blocked, and any request to another host. */
  async function open(link = '', options: BrowserContextOptions = PHONE) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(20_000);
    const problems: string[] = [];
    page.on('pageerror', ({ message }) => problems.push(message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) problems.push(message.text());
    });
    page.on('request', (request) => {
      const url = request.url();
      if (new URL(url).origin !== new URL(link).origin) problems.push(url);
    });
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(link);
    return page;
  }

  async function match(options = {}, prefix = '') {
    const stage = await chatWithTime(onTestFinished, { env: await pageSettings(prefix) });
    const { chat } = stage;
    const board = await chat.startMatch(chat.ada, chat.ben, chat.channel, options);
    const [[ada, watch], [ben = '']] = [
      await linksFor(chat, chat.ada, board),
      await linksFor(chat, chat.ben, board),
    ];
    return { ...stage, board, links: { ada, ben, watch } };
  }

  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
  const says = (page: Page, words: string) => page.getByText(words).first().waitFor();
  const chips = (page: Page, marks = '') => page.locator(`.board .chip${marks}:not(.ghost)`);
  const overflows = (page: Page) =>
    page.evaluate('document.documentElement.scrollWidth > innerWidth');

  test("shows a match's score, and opens its next game in place", async () => {
    const { chat, board, links, pass } = await match({ games: 2, clock: '10+5' });
    const ada = await open(links.ada);
    await says(ada, 'The first 3 moves were given.');
    await chat.resign(chat.ben, await chat.drop(board, '17'));
    await says(ada, 'Game 2 is next');
    expect(await button(ada, 'Rematch').count()).toBe(0);
    await pass(3000);
    await says(ada, 'Game 2 of 2');
    await says(ada, 'Your turn');
    expect(await ada.locator('.score').textContent()).toMatch(/Ben.* 0–1 .*Ada/);
    expect(await chips(ada).count()).toBe(3);
  });

  test('offers the next level for beating one', async () => {
    const { chat } = await chatWithTime(onTestFinished, { env: await pageSettings() });
    const board = await chat.run(chat.ada, 'connect4', { computer: 'easy' });
    const ada = await open((await linksFor(chat, chat.ada, await beatComputer(chat, board)))[0]);
    await says(ada, 'Level beaten: easy!');
    await button(ada, 'Next level').click();
    await says(ada, 'Computer (medium)');
  });

  test('plays by taps and keys under a path prefix, is watched, and a rematch opens in place', async () => {
    const { chat, board, links } = await match({ pace: 'blitz' }, '/games/fours');
    const ada = await open(links.ada);
    const ben = await open(links.ben, {
      viewport: { width: 1280, height: 800 },
      colorScheme: 'dark',
    });
    const watcher = await open(links.watch, {
      viewport: { width: 320, height: 568 },
      locale: 'de-AT',
      colorScheme: 'dark',
    });
    await expect.poll(() => ada.title()).toBe('● Your turn · Fours');
    expect((await ada.locator('.board').boundingBox())?.width).toBeGreaterThan(360);

    for (const column of '4455') {
      const mover = (await chips(ada).count()) % 2 === 0 ? ada : ben;
      await says(mover, 'Your turn');
      if (mover === ada) await button(ada, `Column ${column}`).tap();
      else await ben.keyboard.press(column);
      await says(mover === ada ? ben : ada, 'Your turn');
    }
    expect(await ada.getByRole('status').textContent()).toMatch(/Ben.? played column 5/);
    expect(await chips(ada, '.last').count()).toBe(1);
    await button(ada, 'Column 3').dblclick();
    await says(ben, 'Your turn');
    await button(ben, 'Column 2').hover();
    await button(ben, 'Column 2').click();
    await says(ada, 'Your turn');
    expect(await button(watcher, 'Spalte 4').getAttribute('aria-disabled')).toBe('true');
    await button(ada, 'Column 6').tap();

    await says(ben, 'wins with four in a row');
    await expect.poll(() => chips(watcher, '.winning').count()).toBe(4);
    await expect.poll(() => chat.moves(board)).toBe('4455326');
    expect(await overflows(watcher)).toBe(false);
    expect(await ada.getByRole('link', { name: 'Analyse' }).getAttribute('href')).toContain(
      'analyse?moves=4455326',
    );

    await button(ben, 'Rematch').dblclick();
    await says(ada, 'wants a rematch');
    await button(ada, 'Accept').tap();
    await says(ben, 'Your turn');
    await ben.reload();
    await says(ben, 'Your turn');
    expect(await chips(ben).count()).toBe(0);
  });

  test('says when it is offline, and comes back by itself after a restart', async () => {
    const { env, links, stop } = await match();
    const ada = await open(links.ada, { ...PHONE, reducedMotion: 'reduce' });
    await button(ada, 'Column 4').tap();
    await says(ada, 'to move');
    expect(await ada.evaluate('document.getAnimations().length')).toBe(0);
    await PageSocket.open(onTestFinished, links.ben).then((ben) => ben.shows('4'));
    await stop();
    await says(ada, 'Offline');
    await runBot(onTestFinished, env);
    await (await PageSocket.open(onTestFinished, links.ben)).drop(5);
    await says(ada, 'Your turn');
    expect([await chips(ada).count(), await ada.getByRole('alert').count()]).toEqual([2, 0]);
  });

  test('asks before it resigns, and a double tap is no answer', async () => {
    const { links } = await match();
    const ada = await open(links.ada, { ...PHONE, viewport: { width: 320, height: 568 } });
    const ben = await PageSocket.open(onTestFinished, links.ben);
    await button(ada, 'Column 4').tap();
    await ben.shows('4');
    await ben.drop(4);
    await button(ada, 'Resign').dblclick();
    await ada.waitForTimeout(700);
    expect(ben.game.result).toBeUndefined();
    await button(ada, 'Yes, resign').tap();
    await ben.until(() => ben.game.result?.winner === 'black');
  });

  test('the playground has it with no set-up', async () => {
    const playground = new PlaygroundProcess();
    onTestFinished(() => playground.remove());
    await playground.start();
    const chat = await ChatPage.open(browser, playground.url);
    onTestFinished(() => chat.page.close());
    await chat.startConnect4();
    await chat.person('Ada').click();
    await button(await open(await chat.seatLink()), 'Column 4').tap();
    await chat.shows('Moves: 4');
  });

  test('an altered link says how to get a new one', async () => {
    const { links } = await match();
    const page = await open(`${links.ada}x`);
    await says(page, 'Press Open board on the game in Discord');
  });

  test.each(['knockout', 'arena'])(
    "a %s's page shows names as text, and its live boards",
    async (format) => {
      const { chat, env, stop } = await chatWithTime(onTestFinished, { env: await pageSettings() });
      await stop();
      const night = new Night(chat);
      await night.runBot(onTestFinished, env);
      const names = [
        '<img src=x> **Dee**',
        'Wolfeschlegelsteinhausenberger W',
        'مريم',
        '翔太',
        'Eve',
        'Finn',
      ];
      const more = names.map((name) => chat.discord.addPerson(name));
      const lobby = await night.open([chat.ada, chat.ben, chat.cleo, ...more], { format });
      const [, link] = await linksFor(chat, chat.ada, lobby);
      const stream = await open(link, {
        viewport: { width: 1280, height: 720 },
        colorScheme: 'dark',
      });
      const phone = await open(link, { viewport: { width: 320, height: 568 } });
      await says(stream, '<img src=x> **Dee**');
      await chat.press(chat.ada, lobby, 'Start');
      const first = await night.board(lobby, 1);
      await night.play(first, '44536');
      await expect.poll(() => chips(stream).count()).toBe(5);
      expect([await stream.locator('img').count(), await overflows(phone)]).toEqual([0, false]);
      await phone.locator('.boards a').first().click();
      await button(phone, 'Column 4').waitFor();
    },
  );
});
