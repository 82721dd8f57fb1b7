import type { Browser, BrowserContextOptions, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { ChatPage } from './chat-page.ts';
import { runPlayground } from './playground-here.ts';
import { PlaygroundProcess } from './playground-process.ts';

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

async function isFocused(locator: Locator): Promise<void> {
  await locator.and(locator.page().locator(':focus')).waitFor();
}

describe.skipIf(skipWithoutBrowser())('the playground in a browser', { timeout: 90_000 }, () => {
  let browser: Browser;

  async function openChat(options?: BrowserContextOptions, url?: string): Promise<ChatPage> {
    const chat = await ChatPage.open(
      browser,
      url ?? (await runPlayground(onTestFinished)),
      options,
    );
    onTestFinished(async () => {
      await chat.page.close();
      expect(chat.problems).toEqual([]);
    });
    return chat;
  }

  async function openChatOfProcess() {
    const playground = new PlaygroundProcess();
    onTestFinished(() => playground.remove());
    await playground.start();
    return { playground, chat: await openChat({}, playground.url) };
  }

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test('dice is played from the welcome to the report', async () => {
    const { chat } = await openChatOfProcess();
    await chat.diceStarter.click();
    await chat.shows('Ada used /dice');
    await chat.button('Die 1').click();
    await chat.button('Die 3').press('Enter');
    await chat.shows('Die 1 and Die 3');
    await isFocused(chat.button('Die 3'));

    await chat.choose('Re-roll');
    await chat.choose('Play again');
    await chat.choose('Keep all');
    await chat.choose('Finish');
    await chat.shows('You played 2 rounds');
    expect(await chat.messages.count()).toBe(1);
    await isFocused(chat.messages);
  });

  test('Connect Four is played from the challenge to a win', async () => {
    const chat = await openChat();
    await chat.send('/connect4 opponent: Ben');
    await chat.person('Ben').getByRole('img', { name: '1 ping' }).click();
    await chat.button('Accept').click();
    await chat.drop('4455667');
    await chat.shows('@Ada wins');
    expect(await chat.messages.locator('.markdown:has([alt^=":column_1"]) .emoji').count()).toBe(
      49,
    );
    expect(await chat.person('Ben').getByRole('img').count()).toBe(0);
  });

  test('the others join a tournament, and play in its thread', async () => {
    const chat = await openChat();
    await chat.page.getByLabel('Ada’s language').selectOption('de');
    await chat.othersPlay.click();
    await chat.send('/tournament arena length:5');
    await chat.shows('Players: 11 of');
    await chat.button('Start').click();
    await chat.messages.getByRole('button', { name: 'See thread' }).click();
    await chat.places.getByRole('button', { name: 'Tournament boards' }).waitFor();
    await chat.shows(/Moves: \d \d/);
    await chat.shows(/in \d+ (Minuten|Sekunden)/);
    expect(await chat.messages.getByText('@Ada').count()).toBe(0);

    await chat.page.getByRole('link', { name: 'a message in #games' }).click();
    await chat.messages.getByRole('link', { name: '#Tournament boards' }).click();
    await chat.page.getByRole('heading', { level: 1, name: 'Tournament boards' }).waitFor();
  });

  test('a command is completed by keyboard', async () => {
    const { page, composer, messages } = await openChat();
    await composer.pressSequentially('/con');
    await composer.press('Enter');
    await composer.press('Tab');
    await page.getByRole('option', { name: '@Ben', selected: true }).waitFor();
    await composer.press('ArrowDown');
    await composer.press('Enter');
    await composer.pressSequentially('first:th');
    await composer.press('Tab');
    expect(await composer.inputValue()).toBe('/connect4 opponent:@Cleo first:them ');
    await composer.press('Enter');
    await messages.getByText('@Cleo').waitFor();

    await composer.fill('/connect4 @');
    await page.getByRole('listbox').waitFor();
    await composer.press('Escape');
    await page.getByRole('listbox').waitFor({ state: 'hidden' });
    await composer.press('Enter');
    await page.getByRole('alert').getByText('The opponent option takes @Ben').waitFor();
  });

  test('a private reply is seen only by its owner, and links back to the board', async () => {
    const players = await openChat();
    const cleo = await openChat({}, players.page.url());
    await players.startConnect4();
    await cleo.person('Cleo').click();
    await cleo.button('4').click();
    await cleo.privateReplies.getByRole('link').click();
    await isFocused(cleo.messages.first());

    await players.drop('4');
    expect(await players.privateReplies.count()).toBe(0);
    await cleo.page.reload();
    await cleo.button('Dismiss message').click();
    await cleo.privateReplies.waitFor({ state: 'detached' });
  });

  test('a narrow phone completes by touch, and fits both games', async () => {
    const chat = await openChat(PHONE);
    await chat.composer.fill('/d');
    await chat.page.getByRole('option', { name: '/dice' }).tap();
    await chat.page.getByRole('button', { name: 'Send' }).tap();
    await chat.shows('Ada used /dice');
    await chat.send('x'.repeat(300));
    await chat.startConnect4();

    const overflows = await chat.page
      .locator('html, .scroller, .people, .top-bar')
      .evaluateAll((elements) => elements.map((each) => each.scrollWidth - each.clientWidth));
    expect(overflows).toEqual([0, 0, 0, 0]);
    const boardRow = chat.messages.last().getByRole('img', { name: /^:column_/ });
    const tops = await boardRow.evaluateAll((cells) => cells.map((cell) => cell.offsetTop));
    expect(tops).toEqual(Array(7).fill(tops[0]));
  });

  test("people's text is markdown, never HTML", async () => {
    const chat = await openChat();
    const html = '<img src=x onerror=alert(1)> <b>plain</b>';
    await chat.send(`${html} [link](javascript:alert) **bold** \\*stars\\* <t:99999999999999:R>`);
    await chat.shows(`${html} link bold *stars*`);
    expect(await chat.messages.locator('.markdown :is(img, a, b)').count()).toBe(0);
    expect(await chat.messages.locator('strong').innerText()).toBe('bold');
  });

  test('the theme follows the system until it is toggled', async () => {
    const { page } = await openChat({ colorScheme: 'dark' });
    const background = (): Promise<unknown> =>
      page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await background()).toBe('rgb(49, 51, 56)');
    await page.getByRole('button', { name: 'Switch to the light theme' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Switch to the dark theme' }).waitFor();
    expect(await background()).toBe('rgb(255, 255, 255)');
  });

  test('a game in a thread stays out of its channel', async () => {
    const chat = await openChat();
    await chat.goTo('side-table');
    await chat.send('/dice');
    await chat.shows('Ada used /dice');
    await chat.goTo('games');
    await chat.messages.waitFor({ state: 'detached' });
  });

  test('a game in a direct message outlives its tokens, and only its members see it', async () => {
    const chat = await openChat(PHONE);
    await chat.goTo('Ada and Ben');
    await chat.page.getByRole('note').getByText('Fours is not in this chat').waitFor();
    await chat.startConnect4();
    await chat.drop('44');

    await chat.page.getByRole('button', { name: 'Places' }).tap();
    await chat.page.getByRole('button', { name: 'Let 15 minutes pass' }).tap();
    await chat.page.getByText('have expired').waitFor();
    await chat.goTo('Ada and Ben');
    await chat.drop('445', 2);

    await chat.person('Cleo').tap();
    await chat.page.getByRole('heading', { name: 'Welcome to #games' }).waitFor();
    expect(await chat.messages.count()).toBe(0);
    await chat.page.getByRole('button', { name: 'Places' }).tap();
    const direct = chat.places.getByRole('region', { name: 'Direct messages' }).getByRole('button');
    await expect.poll(() => direct.allInnerTexts()).toEqual(['Fours', 'Game night']);
  });

  test('every place says what the bot can do there, and plays dice', async () => {
    const chat = await openChat();
    for (const [place, note] of [
      ['backstage', 'cannot see this channel'],
      ['back-room', 'has not joined'],
      ['text-only', 'may not attach'],
      ['arcade', 'has the commands'],
      ['lounge', 'not in this server'],
      ['library', 'forbids members’ own apps'],
      ['Fours', 'Only you and Fours'],
      ['Game night', 'not in this chat'],
    ] as const) {
      await chat.goTo(place);
      await chat.page.getByRole('note').getByText(note).waitFor();
      await chat.diceStarter.click();
      await chat.choose('Keep all');
      await chat.button('Finish').waitFor();
    }
  });

  test('a deleted daily board comes back after a day, and times out in an archived thread', async () => {
    const chat = await openChat();
    const { page } = chat;
    const letADayPass = () => page.getByRole('button', { name: 'Let a day pass' }).click();
    await chat.goTo('side-table');
    await chat.startConnect4('pace:daily');
    await chat.drop('44');
    await chat.button('Delete message').click();
    await chat.messages.waitFor({ state: 'detached' });
    await letADayPass();
    await chat.shows('Moves: 4 4');

    await chat.drop('445', 2);
    await page.getByRole('button', { name: 'Archive', exact: true }).click();
    await page.getByRole('note').getByText('This thread is archived').waitFor();
    // A day that passes before the bot has noted the move as shown only restarts the clock.
    const afterADay = () => letADayPass().then(() => chat.messages.last().innerText());
    await expect.poll(afterADay, { interval: 3000 }).toContain('@Ben ran out of time');
    await page.getByRole('button', { name: 'Archive', exact: true }).waitFor();
  });

  test('countdowns stay right after a day has passed, and after a restart', async () => {
    const { chat, playground } = await openChatOfProcess();
    const inADay = /Due in (1 day|24 hours|23 hours)/;
    await chat.page.getByRole('button', { name: 'Let a day pass' }).click();
    await chat.page.getByText('a day later').waitFor();
    await chat.startConnect4('pace:daily');
    await chat.shows(inADay);
    const due = await chat.messages.locator('.timestamp').first().getAttribute('title');

    await playground.kill();
    await chat.page.getByText('Reconnecting').waitFor();
    await playground.start();
    await chat.page.getByText('Fours is online').waitFor();
    await chat.shows(inADay);
    expect(await chat.messages.locator('.timestamp').first().getAttribute('title')).toBe(due);
    await chat.drop('4');
  });

  test('the page reconnects after a kill, and the game goes on', async () => {
    const { chat, playground } = await openChatOfProcess();
    await chat.send('Good luck!');
    await chat.startConnect4();
    await chat.drop('445');

    await playground.kill();
    await chat.page.getByText('Reconnecting').waitFor();
    await playground.start();
    await chat.botOnline();

    await chat.shows('Good luck!');
    await chat.drop('4455667', 3);
    await chat.shows('@Ada wins');
  });
});
