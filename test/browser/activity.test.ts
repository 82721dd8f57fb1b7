import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DOUBLE_TAP_MS } from '../../src/discord/double-taps.ts';
import { openFrame } from '../../src/playground/discord/activities/frame.ts';
import type { Person } from '../../src/playground/discord/model.ts';
import { withActivity } from '../support/activity.ts';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { linksFor } from '../support/pages.ts';

type Stage = Awaited<ReturnType<typeof withActivity>>;

describe.skipIf(skipWithoutBrowser())('the Activity, through the real SDK', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function newPage() {
    const page = await browser.newPage({ viewport: { width: 390, height: 700 } });
    onTestFinished(() => page.close());
    return page;
  }

  async function inDiscord({ chat, discord }: Stage, person: Person) {
    discord.activities.join(person, chat.channel);
    const shown = await openFrame(discord, person, chat.channel);
    onTestFinished(() => shown.close());
    const { url, client } = shown;
    const page = await newPage();
    const frame = page.frameLocator('iframe');
    return {
      page,
      client,
      frame,
      show: () => page.goto(url),
      press: (name: string | RegExp) => frame.getByRole('button', { name }).click(),
      says: (words: string | RegExp) => frame.getByText(words).first().waitFor(),
    };
  }

  function countSockets(page: Page) {
    const sockets = { open: 0 };
    page.on('websocket', (socket) => {
      sockets.open++;
      socket.on('close', () => sockets.open--);
    });
    return sockets;
  }

  test('plays the launched game under a path prefix, and analyses it outside the frame', async () => {
    const stage = await withActivity(onTestFinished, { prefix: '/games/fours' });
    const { chat, board, env } = stage;
    await chat.drop(board, '121212');
    await stage.launch(chat.ada);
    const { page, client, frame, show, press, says } = await inDiscord(stage, chat.ada);
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
    await show();
    await says('Your turn');
    await press('Column 1');
    await expect.poll(() => chat.moves(board)).toBe('1212121');
    await frame.getByRole('link', { name: 'Analyse' }).click();
    await expect
      .poll(() => client.openedLinks)
      .toEqual([expect.stringContaining(`${env.PUBLIC_URL}/analyse?moves=1212121`)]);
    await says('wins with four in a row');
    expect(client.heard).toEqual(['HANDSHAKE', 'AUTHORIZE', 'AUTHENTICATE', 'OPEN_EXTERNAL_LINK']);
    expect(faults).toEqual([]);

    client.faults.set('OPEN_EXTERNAL_LINK', 'refuse');
    await page.waitForTimeout(DOUBLE_TAP_MS);
    await frame.getByRole('link', { name: 'Analyse' }).click();
    await says(/Copy it into a browser.*moves=1212121/);
    await press('Your games');
    await says(/Ada.* against .*Ben/);
  });

  test('offers a choice of games, and leaves the seat of the last', async () => {
    const stage = await withActivity(onTestFinished);
    const { chat } = stage;
    const other = await chat.startMatch(chat.ada, chat.cleo);
    const { page, show, press } = await inDiscord(stage, chat.ada);
    const sockets = countSockets(page);
    await show();
    await press(/Ben/);
    await expect.poll(() => sockets.open).toBe(1);
    await press('Your games');
    await expect.poll(() => sockets.open).toBe(0);
    await press(/Cleo.*Your turn/);
    await press('Column 5');
    await expect.poll(() => chat.moves(other)).toBe('5');
  });

  test("opens a tournament's boards in place", async () => {
    const stage = await withActivity(onTestFinished);
    const { chat } = stage;
    const lobby = await chat.run(chat.ada, 'tournament', { format: 'knockout' });
    for (const player of chat.discord.addPeople(4)) await chat.press(player, lobby, 'Join');
    await chat.press(chat.ada, lobby, 'Start');
    await stage.launch(chat.cleo, lobby);
    const { client, frame, show, says } = await inDiscord(stage, chat.cleo);
    await show();
    await frame.getByLabel('Live boards').getByRole('link').first().click();
    await says('to move');
    await frame.getByRole('link', { name: /tournament/i }).click();
    await frame.getByLabel('Bracket').waitFor();
    expect(client.heard).toEqual(['HANDSHAKE', 'AUTHORIZE']);
  });

  test("speaks the language of the person's Discord, and keeps out of its safe areas", async () => {
    const stage = await withActivity(onTestFinished);
    stage.discord.setLocale(stage.chat.ada.id, 'de');
    const { frame, show } = await inDiscord(stage, stage.chat.ada);
    await show();
    await frame.locator('html[lang=de] .board').waitFor();
    await frame
      .locator('html')
      .evaluate((html) => html.style.setProperty('--discord-safe-area-inset-top', '60px'));
    expect((await frame.locator('main').boundingBox())?.y).toBe(60);
  });

  test('says what went wrong at each step, and then tries again', async () => {
    const stage = await withActivity(onTestFinished);
    const { page, client, show, press, says } = await inDiscord(stage, stage.chat.ada);
    await page.clock.install();
    client.faults.set('AUTHORIZE', 'ignore');
    await show();
    await expect.poll(() => client.heard).toContain('AUTHORIZE');
    await page.clock.fastForward('02:01');
    await says("Discord didn't answer");
    client.faults.set('AUTHORIZE', 'refuse');
    await press('Try again');
    await says('I need your permission');
    client.faults.clear();
    const mend = stage.discord.fault({ path: /oauth2/, effect: { status: 500 } });
    await press('Try again');
    await says("can't reach your games");
    mend();
    await press('Try again');
    await says('Your turn');
  });

  test('gives up on a client that never answers', async () => {
    const stage = await withActivity(onTestFinished);
    const { page, client, show, says } = await inDiscord(stage, stage.chat.ada);
    await page.clock.install();
    client.faults.set('HANDSHAKE', 'ignore');
    await show();
    await says('Opening');
    await expect.poll(() => client.heard).toEqual(['HANDSHAKE']);
    await page.clock.runFor(11_000);
    await says("Discord didn't answer");
  });

  test('without the secret it says so, and asks for no consent', async () => {
    const stage = await withActivity(onTestFinished, { secret: '' });
    const { client, show, says } = await inDiscord(stage, stage.chat.ada);
    await show();
    await says("isn't set up to open inside Discord");
    expect(client.heard).toEqual([]);
  });

  test('a plain browser never loads the SDK', async () => {
    const { chat, board } = await withActivity(onTestFinished);
    const page = await newPage();
    const scripts: Promise<string>[] = [];
    page.on('response', (response) => {
      if (response.url().endsWith('.js')) scripts.push(response.text());
    });
    await page.goto((await linksFor(chat, chat.ada, board))[0] ?? '');
    await page.getByText('Your turn').waitFor();
    const code = (await Promise.all(scripts)).join();
    expect([code.includes('page.yourTurn'), code.includes('AUTHORIZE')]).toEqual([true, false]);
  });
});
