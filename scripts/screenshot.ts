// Plays in the built playground, at a phone's width, and saves the README's pictures.
// Name some, as in `npm run screenshot -- game dice`, to redraw only those.
import type { Page } from 'playwright-core';
import { packagePath } from '../src/base/package-path.ts';
import { ChatPage } from '../test/browser/chat-page.ts';
import { PlaygroundProcess } from '../test/browser/playground-process.ts';
import { launchBrowser } from '../test/support/browser.ts';

/** How long to wait for the playground's people. A knockout takes them some five minutes. */
const OTHERS_MS = 20 * 60_000;

/** Each scene ends with its picture as the channel's last message, or returns a page to picture. */
const SCENES: Record<string, (chat: ChatPage) => Promise<unknown>> = {
  async page(chat) {
    await chat.startConnect4('pace:blitz');
    await chat.drop('44533655423322');
    await chat.person('Ada').click();
    const page = await browser.newPage({
      viewport: { width: 1000, height: 600 },
      colorScheme: 'dark',
    });
    await page.goto(await chat.seatLink());
    await page.getByText('Your turn').waitFor();
    return page;
  },

  async game(chat) {
    await chat.startConnect4();
    await chat.drop('44533655423322');
  },

  async review(chat) {
    await chat.startConnect4();
    await chat.drop('445336554233226676');
    // A review opens at its reader's own lesson.
    await chat.person('Ada').click();
    await chat.choose('Review');
    await chat.choose('Show why');
    await chat.shows('did not block');
  },

  async dice(chat) {
    await chat.othersPlay.click();
    await chat.send('/dice friends:true');
    await chat.shows('(8 of 8)');
    await chat.button('Start').click();
    for (const round of [1, 2, 3]) {
      await chat.messages.getByText(`Round ${round} of`).waitFor({ timeout: OTHERS_MS });
      await chat.choose('Keep all');
    }
    await chat.messages.getByText('Round 4 of').waitFor({ timeout: OTHERS_MS });
  },

  async tournament(chat) {
    await chat.othersPlay.click();
    await chat.send('/tournament format:knockout games:1');
    await chat.shows('Players: 11 of');
    await chat.button('Start').click();
    await chat.messages.getByText('🥈').waitFor({ timeout: OTHERS_MS });
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const browser = await launchBrowser();
try {
  for (const name of names) await photograph(name);
} finally {
  await browser.close();
}

async function photograph(name: string): Promise<void> {
  const scene = SCENES[name];
  if (!scene) throw new Error(`No scene "${name}". There are: ${Object.keys(SCENES).join(', ')}.`);
  const playground = new PlaygroundProcess();
  try {
    await playground.start();
    const chat = await ChatPage.open(browser, playground.url, {
      viewport: { width: 340, height: 1600 },
      deviceScaleFactor: 1.5,
      colorScheme: 'dark',
    });
    const page = (await scene(chat)) as Page | undefined;
    const path = packagePath('docs', `${name}.png`);
    if (page) {
      await page.screenshot({ path, animations: 'disabled' });
      return;
    }
    const frame = chat.messages.locator('.container').last();
    for (const image of await frame.locator('img.picture').all()) {
      await image.evaluate((picture: { decode(): Promise<void> }) => picture.decode());
    }
    // Away from the button that it last pressed.
    await chat.composer.hover();
    const clip = await frame.boundingBox();
    if (!clip) throw new Error(`The scene "${name}" shows no message.`);
    // The list of results under a bracket would make it twice as tall as the pictures beside it.
    const bracket = name === 'tournament' && (await frame.locator('img.picture').boundingBox());
    if (bracket) clip.height = bracket.y + bracket.height + 8 - clip.y;
    await chat.page.screenshot({ path, clip, animations: 'disabled' });
    await chat.page.close();
  } finally {
    await playground.remove();
  }
}
