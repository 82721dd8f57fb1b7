import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { ChatPage } from './chat-page.ts';
import { runPlayground } from './playground-here.ts';

test.skipIf(skipWithoutBrowser())(
  'the computer, a hint and a review work on a phone',
  async () => {
    const [url, browser] = await Promise.all([runPlayground(onTestFinished), launchBrowser()]);
    onTestFinished(() => browser.close());
    const chat = await ChatPage.open(browser, url, {
      viewport: { width: 375, height: 740 },
    });

    await chat.page.getByRole('button', { name: 'Play the computer' }).click();
    await chat.button('Hint').click();
    await chat.shows('wins in 21');
    await chat.choose('1');
    await chat.shows(/Moves: 1 \d/);
    await chat.choose('Resign');
    await chat.shows('Resign this game?');
    await chat.choose('Resign');
    await chat.choose('Review');
    // Whatever the computer replied, and even if that was a mistake too.
    await chat.shows('Your lesson is move 1');
    await chat.choose('Replay');

    const replay = chat.privateReplies.getByRole('img', { name: /Replay of a Connect Four game/ });
    await expect
      .poll(() => replay.evaluate((image: HTMLImageElement) => image.naturalWidth))
      .toBe(504);
    await chat.choose('Summary');
    await chat.choose('Show why');
    await chat.shows('column 1 turned a win into a loss');
    await chat.choose('Step through it');
    await chat.choose('Next');
    await chat.shows('plays column 4');
    expect(chat.problems).toEqual([]);
  },
  120_000,
);
