import { expect, onTestFinished, test } from 'vitest';
import { chatWithTime, TOKEN_LIFE, TURN } from '../support/time.ts';

/** A game in which Ben has been reminded through a click's token. */
async function remindedIn(name: string) {
  const { chat, discord, pass } = await chatWithTime(onTestFinished);
  const channel = chat.place(name);
  discord.changeChannel(channel.id, { forbidsPosts: true });
  await chat.drop(await chat.startMatch(chat.ada, chat.ben, channel), '4');
  await pass(TURN * 0.6);
  await pass(TURN * 0.2);
  const reminders = () =>
    chat.publicMessages(channel).filter(({ content }) => content.includes('your move'));
  expect(reminders()).toHaveLength(1);
  const deletions = () =>
    discord.requests
      .filter(({ method }) => method === 'DELETE')
      .map(({ path, status }) => `${path.split('/')[1]} ${status}`);
  return { discord, pass, reminders, deletions };
}

/** The turn is over, however the pause was judged. */
async function outliveToken(pass: (ms: number) => Promise<void>) {
  await pass(TOKEN_LIFE);
  await pass(TURN);
}

test('a reminder that outlives its token is deleted by the bot', async () => {
  const { pass, reminders, deletions } = await remindedIn('games');
  await outliveToken(pass);
  expect([reminders(), deletions()]).toEqual([[], ['channels 204']]);
});

test('a reminder whose token Discord refuses is deleted by the bot', async () => {
  const { discord, pass, reminders, deletions } = await remindedIn('games');
  discord.expireTokens();
  await pass(TURN * 0.3);
  expect([reminders(), deletions()]).toEqual([[], ['webhooks 401', 'channels 204']]);
});

test('where the bot is absent, an expired token is not tried', async () => {
  const { pass, deletions } = await remindedIn('lounge');
  await outliveToken(pass);
  expect(deletions()).toEqual([]);
});
