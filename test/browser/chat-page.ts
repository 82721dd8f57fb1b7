import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { DOUBLE_TAP_MS } from '../../src/discord/double-taps.ts';

type Name = 'Ada' | 'Ben' | 'Cleo' | 'Lena';

/** The playground's page, worked by its roles and labels as a person would. */
export class ChatPage {
  /** Uncaught errors, and anything that the content security policy blocked. */
  readonly problems: string[] = [];
  readonly composer: Locator;
  readonly places: Locator;
  readonly diceStarter: Locator;
  readonly othersPlay: Locator;
  readonly messages: Locator;
  readonly privateReplies: Locator;

  static async open(
    browser: Browser,
    url: string,
    options: BrowserContextOptions = {},
  ): Promise<ChatPage> {
    const chat = new ChatPage(await browser.newPage(options));
    await chat.page.goto(url);
    await chat.botOnline();
    return chat;
  }

  private constructor(readonly page: Page) {
    this.composer = page.getByRole('combobox', { name: 'Message' });
    this.places = page.getByRole('navigation', { name: 'Channels' });
    this.diceStarter = page.getByRole('button', { name: '/dice' }).first();
    this.othersPlay = page.getByRole('switch', { name: 'Others play' });
    this.messages = page.getByRole('article');
    this.privateReplies = this.messages.filter({ hasText: 'Only you can see this' });
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.problems.push(message.text());
    });
  }

  async botOnline(): Promise<void> {
    await this.page.getByText('Fours is online').waitFor({ state: 'attached' });
    await this.diceStarter.waitFor();
  }

  person(name: Name): Locator {
    return this.page.getByRole('region', { name: 'You are' }).getByRole('button', { name });
  }

  button(name: string): Locator {
    return this.messages.getByRole('button', { name, exact: true }).last();
  }

  /** Presses a button as a choice of its own, and no second half of a double tap. */
  async choose(name: string): Promise<void> {
    await this.button(name).waitFor();
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
    await this.button(name).click();
  }

  /** Opens a place from the sidebar, which on a phone is behind a menu. */
  async goTo(name: string): Promise<void> {
    const menu = this.page.getByRole('button', { name: 'Places', expanded: false });
    if (await menu.isVisible()) await menu.click();
    await this.places.getByRole('button', { name }).click();
  }

  async send(text: string): Promise<void> {
    await this.composer.fill(text);
    await this.composer.press('Enter');
  }

  /** Waits until some message has this text. */
  async shows(text: string | RegExp): Promise<void> {
    await this.messages.filter({ hasText: text }).first().waitFor();
  }

  /** Ada challenges Ben, who accepts. */
  async startConnect4(options = ''): Promise<void> {
    await this.person('Ada').click();
    await this.send(`/connect4 @Ben ${options}`.trim());
    await this.person('Ben').click();
    await this.button('Accept').click();
    await this.shows('Moves:');
  }

  /** The link to the board page that plays as the chosen person. */
  async seatLink(): Promise<string> {
    await this.choose('Open board');
    const link = this.privateReplies.getByRole('link', { name: 'Play on the page' }).last();
    return (await link.getAttribute('href')) ?? '';
  }

  /** Plays the game's `columns` in turn from move `from`, with Ada first. */
  async drop(columns: string, from = 0): Promise<void> {
    const moves = columns.split('');
    for (const [index, column] of [...moves.entries()].slice(from)) {
      await this.person(index % 2 === 0 ? 'Ada' : 'Ben').click();
      await this.button(column).click();
      await this.shows(`Moves: ${moves.slice(0, index + 1).join(' ')}`);
    }
  }
}
