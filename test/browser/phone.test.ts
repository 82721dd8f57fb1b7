import { readFileSync } from 'node:fs';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DOUBLE_TAP_MS } from '../../src/discord/double-taps.ts';
import { ENGLISH, languages } from '../../src/ui/catalogues.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { ChatPage } from './chat-page.ts';
import { runPlayground } from './playground-here.ts';

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const LABELS = [
  'connect4.button.hint',
  'connect4.button.undo',
  'connect4.button.describe',
  'match.resign',
  'button.moveDown',
];
/** A label's mean letter, in pixels. It is fixed here because each machine has other fonts. */
const LETTER = 7.5;

const boardOf = (chat: ChatPage) =>
  chat.messages.last().locator('.markdown:has([alt^=":column_1_"])');
const statusOf = (chat: ChatPage) =>
  chat.messages.last().locator('.markdown', { hasText: 'your turn' });
const buttonsOf = (chat: ChatPage) => chat.messages.last().locator('.action-row button');
const columnsOf = (chat: ChatPage) => buttonsOf(chat).filter({ hasText: /^\d$/ });

const boxesOf = (locator: Locator) =>
  locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

/** Waits until the chat rests at its end, where a new or edited message leaves it. */
async function settle(chat: ChatPage) {
  const fromEnd = () =>
    chat.page
      .locator('.scroller')
      .evaluate((pane) => pane.scrollHeight - pane.scrollTop - pane.clientHeight);
  await expect.poll(fromEnd).toBeLessThan(1);
}

/** With no `topmost` to scroll up to, the player has not scrolled at all. */
async function expectBoardAndColumnsInView(chat: ChatPage, topmost?: Locator) {
  await settle(chat);
  await topmost?.evaluate((element) => element.scrollIntoView({ block: 'start' }));
  const [pane] = await boxesOf(chat.page.locator('.scroller'));
  const cells = await boxesOf(boardOf(chat).getByRole('img'));
  const columns = await boxesOf(columnsOf(chat));
  expect([cells.length, columns.length]).toEqual([49, 7]);
  const cutOff = [...cells, ...columns].filter(
    ({ top, bottom, right }) => top < pane.top - 1 || bottom > pane.bottom || right > pane.right,
  );
  expect(cutOff, `The chat runs from ${pane.top} to ${pane.bottom}`).toEqual([]);
  expect(new Set(cells.map(({ top }) => top)).size).toBe(7);
}

describe.skipIf(skipWithoutBrowser())('on a small phone', { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function openChat(phone = PHONE) {
    const chat = await ChatPage.open(browser, await runPlayground(onTestFinished), phone);
    onTestFinished(() => chat.page.close());
    return chat;
  }

  test('a game against the computer fits, in long languages too, and no turn or hint moves a button', async () => {
    const chat = await openChat();
    const corners = async () =>
      (await boxesOf(buttonsOf(chat))).map(({ x, y }) => [x, y].map(Math.round));
    await chat.send('/connect4 computer: easy');
    await chat.shows('Moves: none');
    await expectBoardAndColumnsInView(chat);
    expect((await buttonsOf(chat).allInnerTexts()).slice(7)).toEqual([
      'Hint',
      'Undo',
      'Describe',
      'Resign',
      'Move down',
    ]);
    const atFirst = await corners();

    await chat.button('Hint').tap();
    await chat.shows('Hint: column 4');
    await expectBoardAndColumnsInView(chat);
    expect(await corners()).toEqual(atFirst);
    expect(await columnsOf(chat).and(chat.page.locator('.success')).allInnerTexts()).toEqual(['4']);
    await expectBoardAndColumnsInView(chat, statusOf(chat));
    await chat.page.locator('.scroller').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));

    await chat.button('4').tap();
    await chat.shows(/Moves: 4 \d/);
    await expectBoardAndColumnsInView(chat);
    expect(await corners()).toEqual(atFirst);

    for (const language of ['de', 'ru']) {
      const catalogue = JSON.parse(readFileSync(`locales/${language}.json`, 'utf8'));
      await buttonsOf(chat)
        .locator('.button-label')
        .evaluateAll(
          (labels, widths) => {
            for (const [at, label] of labels.slice(7).entries())
              label.style.width = `${widths[at]}px`;
          },
          LABELS.map((key) => catalogue[key].length * LETTER),
        );
      await expectBoardAndColumnsInView(chat);
    }
  });

  test('a blitz game fits, with its clocks', async () => {
    const chat = await openChat();
    await chat.startConnect4('pace: blitz');
    await chat.drop('44');
    await expectBoardAndColumnsInView(chat);
    await expectBoardAndColumnsInView(chat, statusOf(chat));
  });

  test('an answer that lands off screen shows a sign, until it is seen', async () => {
    const chat = await openChat();
    const sign = chat.page.getByRole('button', { name: /new message/ });
    await chat.startConnect4();
    await chat.send('/help');
    await chat.privateReplies.waitFor();
    await settle(chat);
    expect(await sign.count()).toBe(0);

    const column = chat.messages.first().getByRole('button', { name: '4', exact: true });
    // Sooner after Accept, it would be the second half of a double tap.
    await chat.page.waitForTimeout(DOUBLE_TAP_MS);
    await column.tap();
    await expect.poll(() => sign.allInnerTexts()).toEqual(['1 new message']);
    await sign.tap();
    await sign.waitFor({ state: 'detached' });
    const [[pane], [answer]] = await Promise.all([
      boxesOf(chat.page.locator('.scroller')),
      boxesOf(chat.privateReplies.last()),
    ]);
    expect(answer.bottom).toBeLessThanOrEqual(pane.bottom);

    await chat.page.waitForTimeout(DOUBLE_TAP_MS);
    await column.tap();
    await sign.waitFor();
    await chat.privateReplies.last().scrollIntoViewIfNeeded();
    await sign.waitFor({ state: 'detached' });
  });

  test('where a server forbids own apps, a game is private and a challenge is refused', async () => {
    const chat = await openChat();
    await chat.goTo('library');
    await chat.send('/connect4 computer: easy');
    await chat.privateReplies.filter({ hasText: 'Moves: none' }).waitFor();
    await chat.send('/connect4 @Ben');
    await chat.privateReplies.filter({ hasText: 'Nobody else' }).waitFor();
    await chat.person('Ben').click();
    await expect.poll(() => chat.messages.count()).toBe(0);
  });

  test('a puzzle fits', async () => {
    const chat = await openChat();
    await chat.send('/puzzle');
    await chat.shows('You play');
    await expectBoardAndColumnsInView(chat);
  });

  // The playground's own bars take a third of the smallest screen, so this one is a size up.
  test('/help fits in every language', async () => {
    const chat = await openChat({ ...PHONE, viewport: { width: 360, height: 740 } });
    const desk = await ChatPage.open(browser, chat.page.url());
    onTestFinished(() => desk.page.close());
    for (const language of languages) {
      const picker = 'Ada’s language';
      const locale = language === ENGLISH ? 'en-US' : language;
      await desk.page.getByLabel(picker).selectOption(locale);
      await expect.poll(() => chat.page.getByLabel(picker).inputValue()).toBe(locale);
      await chat.send('/help');
      await chat.shows(translatorFor(language).t('connect4.brief').replaceAll('`', ''));
      const [[pane], [help]] = await Promise.all([
        boxesOf(chat.page.locator('.scroller')),
        boxesOf(chat.messages.last()),
      ]);
      expect(help.height, language).toBeLessThan(pane.height);
    }
  });
});
