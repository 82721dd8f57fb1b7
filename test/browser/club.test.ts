import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, skipWithoutBrowser } from '../support/browser.ts';
import { ChatPage } from './chat-page.ts';
import { runPlayground } from './playground-here.ts';

describe.skipIf(skipWithoutBrowser())('a club in the playground', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test('a zone is picked from suggestions, a role by name, and the month ends', async () => {
    const chat = await ChatPage.open(browser, await runPlayground(onTestFinished));
    const { page, composer } = chat;
    await composer.fill('/settings puzzle_channel:#games event_role:@Game-night timezone:sao p');
    await page.getByRole('option', { name: 'America/Sao_Paulo' }).click();
    await composer.press('Enter');
    await chat.shows(/Time zone: America\/Sao_Paulo.*Events ping: @Game night/s);
    await chat.shows('Daily puzzle #');

    await page.getByText('Ada’s roles').click();
    await page.getByRole('checkbox', { name: 'Fours has Manage Roles' }).click();
    await chat.send('/settings');
    await chat.privateReplies.getByRole('link', { name: 'Give Fours Manage Roles' }).waitFor();

    await page.getByRole('button', { name: 'Let the month end' }).click();
    await page.getByText('A new month has begun').waitFor({ timeout: 60_000 });
    await page.getByRole('button', { name: 'Let a week pass' }).click();
    await page.getByText('It is a week later').waitFor();
    await chat.shows(/ 8, \d{4}: win in/);
    expect(await chat.messages.filter({ hasText: 'I was away' }).count()).toBe(0);
    await chat.send('/tournament start:20');
    await chat.shows('Players: 0');
    await page.getByRole('button', { name: 'Let a countdown run down' }).click();
    await chat.messages.getByRole('link', { name: '#games › message' }).waitFor();
    expect(chat.problems).toEqual([]);
  }, 120_000);
});
