// Plays a few moves in the built playground and saves the README's picture.
import { packagePath } from '../src/package-path.ts';
import { ChatPage } from '../test/browser/chat-page.ts';
import { PlaygroundProcess } from '../test/browser/playground-process.ts';
import { launchBrowser } from '../test/support/browser.ts';

const browser = await launchBrowser();
const playground = new PlaygroundProcess();
try {
  await playground.start();
  const chat = await ChatPage.open(browser, playground.url, {
    viewport: { width: 820, height: 790 },
    deviceScaleFactor: 1.25,
    colorScheme: 'dark',
  });
  await chat.startConnect4();
  await chat.drop('4453365542');
  await chat.person('Ada').click();
  await chat.page.screenshot({ path: packagePath('docs', 'screenshot.png') });
} finally {
  await browser.close();
  await playground.remove();
}
