import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { pageSettings } from '../support/pages.ts';
import { chatWithTime } from '../support/time.ts';

/** Just past the book, where each column takes a long search. */
const SLOW = '65552532';
const WON = '4354617';
const TIED = '441762455537467554571241637733332612611622';

describe.skipIf(skipWithoutBrowser())('the analysis page', () => {
  const cleanUps: (() => unknown)[] = [];
  let browser: Browser;
  let site: string;
  beforeAll(async () => {
    const env = await pageSettings('/games/fours');
    site = env.PUBLIC_URL;
    [browser] = await Promise.all([
      launchBrowser(),
      chatWithTime((cleanUp) => void cleanUps.unshift(cleanUp as () => unknown), { env }),
    ]);
  });
  afterAll(async () => {
    await browser.close();
    for (const cleanUp of cleanUps) await cleanUp();
  });

  async function newPage(options?: BrowserContextOptions) {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    return context.newPage();
  }

  /** Fails the test at any error, and so at anything that the content security policy refuses. */
  async function open(query: string, options?: BrowserContextOptions) {
    const page = await newPage(options);
    const errors: string[] = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(() => expect(errors).toEqual([]));
    await page.goto(`${site}/analyse${query}`);
    await page.locator('.board').waitFor();
    return page;
  }

  const namesOf = async (page: Page, selector: string) =>
    Promise.all((await page.locator(selector).all()).map((one) => one.getAttribute('aria-label')));
  const columns = (page: Page) => expect.poll(() => namesOf(page, '.column'));
  const shown = (page: Page) => expect.poll(() => page.getByRole('textbox').inputValue());
  const status = (page: Page) => expect.poll(() => page.getByRole('status').textContent());
  const problem = (page: Page) => expect.poll(() => page.getByRole('alert').textContent());
  const click = (page: Page, name: string) => page.getByRole('button', { name }).click();
  const named = (...results: string[]) => results.map((one, at) => `Column ${at + 1}, ${one}`);
  const press = async (page: Page, keys: string) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };

  test('names each column with its exact result', async () => {
    const page = await open('?moves=4453');
    await columns(page).toEqual(
      named(
        ...['15', '15', '18 (best)', '17', '16', '18 (best)', '18 (best)'].map(
          (n) => `loses in ${n}`,
        ),
      ),
    );
    await status(page).toBe('Move 4: Black played column 3.Red to move Black can win in 18.');
    await click(page, 'Go to the start');
    const side = ['loses in 20', 'loses in 21', 'draws'];
    await columns(page).toEqual(named(...side, 'wins in 21 (best)', ...side.toReversed()));
  });

  test("a finished game's lesson is folded away, and its line goes on the board", async () => {
    const page = await open('?moves=4455667');
    const answer = page.getByText('Black let Red make three in a row with both ends open');
    await page.getByText('What decided it').waitFor();
    expect(await answer.isVisible()).toBe(false);
    await page.getByText('The lesson is move 4.').click();
    expect(await answer.textContent()).toContain('3 or 6 kept the win');
    await shown(page).toBe('4455');
    await click(page, 'Step through it');
    await press(page, 'End');
    await shown(page).toBe('4455326');
  });

  test('a link says who gave up, and which moves were given', async () => {
    const page = await open('?moves=1212&game=1212&given=3&loser=red');
    await page.getByText('What decided it').waitFor();
    expect(await page.getByText('The lesson is move 1.').count()).toBe(0);
  });

  test('steps, branches, and keeps the variations through a reload', async () => {
    const page = await open('?moves=4453');
    await press(page, 'ArrowLeft ArrowLeft 1 2');
    await shown(page).toBe('4412');
    await press(page, 'ArrowLeft ArrowUp End');
    await shown(page).toBe('4453');
    await press(page, 'Home ArrowRight');
    await expect.poll(() => page.url()).toBe(`${site}/analyse?moves=4453&at=1`);
    await page.reload();
    await shown(page).toBe('4');
    await click(page, 'Move 4: Black played column 2');
    await shown(page).toBe('4412');
    await click(page, 'Make main line');
    await expect.poll(() => page.locator('.variation .disc').allTextContents()).toEqual(['5', '3']);
    await click(page, 'Previous move');
    await click(page, 'Delete from here');
    await click(page, 'Go to the end');
    await shown(page).toBe('4453');
    expect(await page.locator('.variation').count()).toBe(0);
    await page.goBack();
    await shown(page).toBe('441');
  });

  test('the graph marks each mistake, and a tap on one goes to it', async () => {
    const page = await open('?moves=1212131');
    await status(page).toContain('Red wins with four in a row!');
    const mark = page.getByRole('slider').getByTitle(/^Move 6: Black played column 3, and turned/);
    await mark.click();
    await shown(page).toBe('121213');
    await columns(page).toContain('Column 1, wins in 1 (best)');
    await page
      .getByRole('slider')
      .getByTitle(/^Move 1: .* a win into a loss/)
      .waitFor();
  });

  test('a full column and a full board are said to be so', async () => {
    const page = await open(`?moves=${TIED}&at=41`);
    await columns(page).toEqual(named('full', 'draws (best)', ...Array(5).fill('full')));
    await press(page, '1 2');
    await status(page).toContain("It's a tie");
    await shown(page).toBe(TIED);
  });

  test('copies and pastes, and a bad paste names its cause and loses nothing', async () => {
    const page = await open(`?moves=${WON}`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const paste = async (text: string) => {
      await page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
      await press(page, 'ControlOrMeta+V');
    };
    await click(page, 'Copy');
    await page.getByText('Copied.').waitFor();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(WON);
    await paste('1111111');
    await problem(page).toContain('Move 7 is in column 1, which is full.');
    await status(page).toContain('Move 7: Red played column 7');
    await paste('Moves: 4 4 5 3\n');
    await shown(page).toBe('4453');
    await problem(page).toBe('');
    await page.getByRole('textbox').fill('d1 d2 a1');
    await press(page, 'Enter');
    await shown(page).toBe('441');
    await page.goBack();
    await page.goBack();
    await shown(page).toBe(WON);
  });

  test('a bad address names its cause, and is offered for mending', async () => {
    const page = await open('?moves=4483');
    await problem(page).toContain('Move 3 is not a column from 1 to 7.');
    await shown(page).toBe('4483');
  });

  test('who wins shows before how soon', async () => {
    const page = await open(`?moves=${SLOW}&at=7`);
    await page.evaluate(`window.seen = new Set();
      new MutationObserver((changes) => changes.forEach(({ target }) => seen.add(target.ariaLabel)))
        .observe(document.querySelector('.board'), { subtree: true, attributeFilter: ['aria-label'] })`);
    await press(page, 'ArrowRight');
    await columns(page).toEqual(Array(7).fill(expect.stringMatching(/ in \d+|draws/)));
    expect(await page.evaluate('[...seen].join("\\n")')).toMatch(/^Column \d, (wins|loses)$/m);
  });

  test('says so if the engine cannot load, and still steps', async () => {
    const page = await newPage();
    await page.context().route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
    await page.goto(`${site}/analyse?moves=4453`);
    await problem(page).toContain('The solver could not start.');
    await press(page, 'ArrowLeft');
    await shown(page).toBe('445');
  });

  test('fits 320 px, in the language of its link', async () => {
    const page = await open(`?moves=${TIED}&lang=de`, { viewport: { width: 320, height: 568 } });
    await press(page, 'Home 1 ArrowLeft 2 3');
    await shown(page).toBe('23');
    expect(await page.locator('html').getAttribute('lang')).toBe('de');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    await expect.poll(() => page.url()).toContain('moves=23&lang=de');
  });

  test('the playing page loads none of it', async () => {
    const page = await newPage();
    const asked: string[] = [];
    page.on('request', (request) => asked.push(request.url()));
    await page.goto(`${site}/play`);
    await page.getByRole('link', { name: 'Analyse' }).waitFor();
    expect(asked.join()).not.toMatch(/analyse|worker|engine|book/);
  });
});
