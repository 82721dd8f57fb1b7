import { expect, test } from 'vitest';
import { records } from '../../src/app/documents.ts';
import { bucketOf } from '../../src/store/store.ts';
import { transact } from '../../src/store/transaction.ts';
import { languages } from '../../src/ui/catalogues.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { buttonsOf, textOf } from '../support/reading.ts';
import { chatWithTime, DAY, MINUTE, TOKEN_LIFE } from '../support/time.ts';

test.concurrent('in a DM after 15 minutes, resigning names the result and links to the board that shows it', async (t) => {
  const { chat, discord, pass, settle } = await chatWithTime(t.onTestFinished);
  const { ada, ben } = chat;
  const dm = chat.place('Ada and Ben');
  const board = await chat.drop(await chat.startMatch(ada, ben, dm, { pace: 'daily' }), '12');
  await pass(TOKEN_LIFE + MINUTE);
  const question = await chat.press(ada, board, 'Resign');
  await chat.press(ada, question, 'Resign');
  await settle();
  const answer = chat.read(question);
  expect(answer).toContain('Ben wins: Ada resigned.');
  const linked = discord.message(/(\d+)>\)/.exec(answer)?.[1] ?? '');
  expect(linked && textOf(linked)).toContain('resigned');
});

test.concurrent('an older copy says that it made no move, or names the result of one that it did make', async (t) => {
  const { chat } = await chatWithTime(t.onTestFinished);
  const { ada, ben } = chat;
  const early = await chat.drop(await chat.startMatch(), '1212');
  const late = await chat.drop(early, '12');
  const board = await chat.press(ben, late, 'Move down');
  expect(textOf(await chat.press(ada, early, '1'))).toContain('no move was made');
  const answer = textOf(await chat.press(ada, late, '1'));
  expect(answer).toContain('Ada wins with four in a row');
  expect(answer).toContain(board.id);
});

test.concurrent("a private answer names a button by the board's own label", async (t) => {
  const { chat, discord } = await chatWithTime(t.onTestFinished);
  discord.setLocale(chat.channel.guildId ?? '', 'de');
  const german = translatorFor('de').t;
  const challenge = await chat.run(chat.ada, 'connect4', { opponent: chat.ben.id });
  await chat.run(chat.ada, 'settings', { language: 'fr' });
  const refusal = await chat.press(chat.ada, challenge, german('challenge.accept'));
  expect(textOf(refusal)).toContain(`or press **${german('button.cancel')}**`);
  const rules = await chat.press(chat.ada, await chat.run(chat.ada, 'help'), 'Rules');
  const help = await chat.press(chat.ada, rules, 'Dice');
  expect(textOf(help)).toContain(`**${translatorFor('fr').t('dice.button.odds')}** shows`);
});

test.concurrent('a refused rematch advises no option, which a button does not have', async (t) => {
  const { chat } = await chatWithTime(t.onTestFinished);
  const board = await chat.drop(await chat.startMatch(), '1212121');
  await chat.run(chat.ben, 'preferences', { challenges: false });
  expect(textOf(await chat.press(chat.ada, board, 'Rematch'))).toContain('there can be no rematch');
});

test.concurrent("the puzzle's announcement follows its channel, its refusal and the server's language", async (t) => {
  const { chat, discord, settle, pass } = await chatWithTime(t.onTestFinished);
  const { ada, channel } = chat;
  const general = chat.place('general');
  const announceIn = async ({ id }: typeof channel) => {
    await chat.run(ada, 'settings', { puzzle_channel: id });
    await settle();
    return textOf(await chat.run(ada, 'settings'));
  };
  await announceIn(channel);
  await announceIn(channel);
  expect(chat.publicMessages(channel)).toHaveLength(1);
  expect(chat.publicText(channel)).toMatch(/\w+ \d+, \d{4}: win in/);

  discord.fault({ path: /messages$/, effect: { status: 403, code: 50_013 } });
  expect(await announceIn(general)).toContain('Discord refused my last post');
  expect(await announceIn(general)).toContain(`announced in <#${general.id}>`);
  expect(chat.publicMessages(general)).toHaveLength(1);

  discord.setLocale(channel.guildId ?? '', 'de');
  await chat.run(chat.ben, 'help');
  await pass(DAY);
  expect(chat.publicMessages(general).map((post) => buttonsOf(post)[0]?.label)).toEqual(
    ['en', 'de'].map((language) => translatorFor(language).t('daily.solve')),
  );
});

test.concurrent('equals share a place, also across pages', async (t) => {
  const { chat, discord } = await chatWithTime(t.onTestFinished);
  const people = discord.addPeople(24, 'Guest');
  for (let at = 0; at < people.length; at += 2) {
    const [red, black] = people.slice(at);
    await chat.drop(await chat.startMatch(red, black), '1212121', red, black);
  }
  const placesIn = (text: string) =>
    [...text.matchAll(/`#(\d+)`/g)].map(([, place]) => Number(place));
  const [loser = chat.ada] = people.slice(1);
  const first = await chat.run(loser, 'leaderboard');
  expect(placesIn(textOf(first))).toEqual([...Array(10).fill(1), 13]);
  const second = await chat.press(loser, first, 'Next');
  expect(placesIn(textOf(second))).toEqual([1, 1, ...Array(9).fill(13)]);
  expect(placesIn(await chat.tally(chat.channel, loser))).toEqual([...Array(10).fill(1), 13]);
});

test.concurrent('no name changes the text round it, or keeps /tally from fitting', async (t) => {
  const { chat, discord, store } = await chatWithTime(t.onTestFinished);
  const { ada, channel } = chat;
  const hebrew = discord.addPerson('שרה');
  await chat.drop(await chat.startMatch(hebrew, ada), '1212121', hebrew, ada);
  expect(textOf(await chat.run(ada, 'leaderboard'))).toContain('**\u2068שרה\u2069**: 1');

  const counts = {
    wins: 99_999,
    losses: 99_999,
    ties: 99_999,
    assisted: 999,
    Quad: 9999,
    Junker: 9999,
    titles: 99,
  };
  await transact(store, bucketOf(channel.guildId ?? ''), async (transaction) => {
    for (const tally of ['connect4', 'computer', 'dice', 'titles']) {
      for (let id = 100; id < 112; id++)
        transaction.put(records.tally, `tally:${channel.guildId}:${channel.id}:${tally}:${id}`, {
          name: '*_'.repeat(16),
          counts,
        });
    }
  });
  for (const language of languages) {
    await chat.run(ada, 'settings', { language });
    expect((await chat.tally(channel, ada)).match(/^### /gm)).toHaveLength(4);
  }
});

test.concurrent('a table does not wait for an idle seat twice, and any button brings it back', async (t) => {
  const { chat, pass } = await chatWithTime(t.onTestFinished);
  const { ada, ben } = chat;
  const table = await chat.press(ben, await chat.run(ada, 'dice', { friends: true }), 'Join');
  await chat.press(ada, await chat.press(ada, table, 'Start'), 'Keep all');
  await pass(MINUTE + 1000);
  expect(chat.read(table)).toMatch(/Round 2.*Away/s);
  const third = await chat.press(ada, chat.latest(table), 'Keep all');
  expect(textOf(third)).toContain('Round 3');
  expect(textOf(await chat.press(ben, third, 'Die 1'))).not.toContain('Away');
  expect(textOf(await chat.press(ada, third, 'Keep all'))).toContain('Round 3');
});
