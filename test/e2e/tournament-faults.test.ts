import { describe, expect, test } from 'vitest';
import type { Env } from '../support/fours.ts';
import { textOf } from '../support/reading.ts';
import type { Defer } from '../support/scratch.ts';
import { restoredElsewhere } from '../support/stored.ts';
import { MINUTE } from '../support/time.ts';
import { cleoWins } from '../tournaments/cleo-wins.ts';
import { champion, Night } from '../tournaments/night.ts';

test.concurrent('a deleted lobby comes back when someone opens another', async (t) => {
  const { night, chat, discord, ben } = await Night.start(t.onTestFinished);
  let lobby = await night.open([ben]);
  for (let times = 0; times < 3; times++) {
    discord.deleteMessage(lobby.id);
    expect(textOf(await night.open([]))).toContain('has a tournament already');
    lobby = await night.until(() => chat.publicMessages()[0]);
    expect(textOf(lobby)).toContain('- Ben');
  }
});

test.concurrent('deleted standings and a deleted board come back', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.begin([ada, ben, cleo]);
  const board = await night.play(await night.board(lobby, 1), '12');
  for (const { id } of [lobby, board]) discord.deleteMessage(id);
  await night.win(await night.board(lobby, 1, 4 * MINUTE), cleo);
  const final = await night.board(lobby, 2);
  const standings = await night.until(() => chat.publicMessages()[0]);
  expect(textOf(standings)).toContain('Under way');
  discord.deleteMessage(standings.id);
  await night.win(final, cleo);
  await night.until(() => chat.publicText().includes(champion(cleo)));
});

test.concurrent.for(['deleted', 'locked'])(
  'from a %s thread, games move to the channel',
  async (state, t) => {
    const { night, chat, discord, ben, cleo } = await Night.start(t.onTestFinished);
    const lobby = await night.begin([ben, cleo]);
    await night.play(await night.board(lobby, 1), '12');
    discord.changeChannel(lobby.id, { [state]: true, archived: state === 'locked' });
    const again = await night.until(() => chat.publicMessages()[1], 5 * MINUTE, lobby);
    expect(night.playersOf(again)).toEqual([ben, cleo]);
    await night.win(again, cleo);
    await night.says(lobby, champion(cleo));
    expect(chat.read(lobby)).not.toContain('<#');
  },
);

test.concurrent('where the bot can no longer post, it ends and frees the channel', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const lobby = await night.open([ben, cleo]);
  discord.changeChannel(lobby.channelId, { forbidsPosts: true, forbidsThreads: true });
  await chat.press(ada, lobby, 'Start');
  await night.says(lobby, 'no champion', 10 * MINUTE);
  discord.changeChannel(lobby.channelId, { forbidsPosts: false });
  expect(textOf(await night.open([]))).toContain('Players: 0');
});

test.concurrent('it goes on without a player and an organiser who are forgotten', async (t) => {
  const { night, chat, discord, ada, ben, cleo } = await Night.start(t.onTestFinished);
  const [zed, yan] = [discord.addPerson('Zedekiah'), discord.addPerson('Yannick')];
  const lobby = await night.open([yan, cleo, zed, ben]);
  await night.removeFirst(lobby);
  await chat.press(ada, lobby, 'Start');
  await night.play(await night.board(lobby, 1), '12');
  for (const person of [zed, yan, ada])
    await chat.press(person, await chat.run(person, 'forget-me'), 'Delete');
  await night.says(lobby, 'Organised by A former player');
  await night.win(await night.board(lobby, 2), cleo);
  await night.says(lobby, champion(cleo));
  const traces = [zed, yan, ada]
    .flatMap(({ id, name }) => [`("id":"|\\d:)${id}`, `"${name}"`])
    .join('|');
  await t.expect.poll(() => night.backup()).not.toMatch(new RegExp(traces));

  await chat.press(cleo, await chat.run(cleo, 'forget-me'), 'Delete');
  await night.says(lobby, 'A former player is the champion');
});

describe.concurrent('a backup from the middle of a tournament', () => {
  async function move(defer: Defer, night: Night, env: Env, backup: string) {
    await night.bot?.stop();
    await night.runBot(defer, await restoredElsewhere(defer, env, backup));
  }

  test('plays on, and still holds its channel', async (t) => {
    const { night, env, ada, ben, cleo } = await Night.start(t.onTestFinished);
    const lobby = await night.begin([ada, ben, cleo]);
    await night.play(await night.board(lobby, 1), '12');
    await move(t.onTestFinished, night, env, await night.backup());
    expect(textOf(await night.open([]))).toContain('has a tournament already');
    await cleoWins(night, lobby);
  });

  test('plays on though the tournament was copied before a result, and its game after', async (t) => {
    const { night, env, ben, cleo } = await Night.start(t.onTestFinished);
    const lobby = await night.begin([ben, cleo]);
    const board = await night.board(lobby, 1);
    const line = /^.*"kind":"tournament".*$/m;
    const early = line.exec(await night.backup())?.[0] ?? '';
    await night.win(board, cleo);
    await night.says(lobby, champion(cleo));
    // A result that is still on its way would mend the copy at once.
    await t.expect.poll(() => night.backup()).not.toContain('"key":"result:');
    const torn = (await night.backup()).replace(line, () => early);
    await move(t.onTestFinished, night, env, torn);
    expect(textOf(await night.open([]))).toContain('has a tournament already');
    await night.says(lobby, 'Under way');
    await night.says(lobby, champion(cleo), 7 * MINUTE);
    expect(night.boards(lobby)).toHaveLength(1);
  });
});

test.concurrent.for(['drop', 'lose-reply'] as const)(
  'a notice comes once after a %s and a long wait',
  async (effect, t) => {
    const { night, chat, discord, ada, ben } = await Night.start(t.onTestFinished);
    const question = await chat.press(ada, await night.open([ada, ben]), 'Cancel');
    // The wait comes before the next try, and outlasts the nonce.
    const onHit = () => discord.skip(5 * 60_000);
    discord.fault({ method: 'POST', path: /^\/channels\/\d+\/messages$/, effect, onHit });
    await chat.press(ada, question, 'Cancel the tournament');
    for (let tries = 0; tries < 2; tries++) await night.pass(10_000);
    const notices = chat.publicMessages().filter(({ pinged }) => pinged.includes(ben.id));
    expect(notices.map(({ content }) => content)).toEqual([expect.stringContaining('cancelled')]);
  },
);
