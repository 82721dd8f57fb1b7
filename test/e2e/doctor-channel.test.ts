import { describe, expect, onTestFinished, test } from 'vitest';
import { parseChannel } from '../../src/cli/doctor/channel-option.ts';
import { samples } from '../../src/cli/doctor/samples.ts';
import type { ChatMessage } from '../../src/playground/discord/model.ts';
import { runBot, setStage } from '../support/bots.ts';
import { fours } from '../support/fours.ts';
import { textOf } from '../support/reading.ts';

async function stage() {
  const { chat, env } = await setStage(onTestFinished);
  const { discord } = chat;
  const shown: ChatMessage[] = [];
  discord.onChange((id) => {
    const message = id && discord.message(id);
    if (message) shown.push(message);
  });
  return {
    chat,
    env,
    discord,
    shown,
    left: () => shown.filter(({ id }) => discord.message(id)),
    doctor: (id = chat.channel.id) => fours(onTestFinished, ['doctor', '--channel', id], env),
  };
}

test('posts, edits and deletes every sample, with the emoji, and pings nobody', async () => {
  const { env, discord, shown, left, doctor } = await stage();
  const bot = await runBot(onTestFinished, env);
  await bot.published;
  await bot.stop();
  discord.portal.installParams[0] = { scopes: ['bot'], permissions: '8' };
  const run = doctor();
  expect([await run.exited, run.output]).toEqual([0, expect.stringContaining('All is well')]);

  for (const { name } of samples) expect(run.output).toContain(`✓ ${name}`);
  const edited = new Set(shown.filter(({ editedAt }) => editedAt).map(({ id }) => id));
  expect(edited.size).toBe(samples.length);
  const [challenge, board] = shown as [ChatMessage, ChatMessage];
  expect(challenge.content).toContain('Connect Four');
  expect([board.id, board.content]).toEqual([challenge.id, '']);
  expect(textOf(board)).toMatch(/<:\w+:\d+>.*your turn/s);
  const uploads = shown.flatMap(({ attachments }) => attachments.map(({ filename }) => filename));
  expect(uploads).toContain('replay.gif');
  expect(shown.flatMap(({ pinged }) => pinged)).toEqual([]);
  expect(left()).toEqual([]);
});

describe('names the fix', () => {
  test.each([
    [{ hiddenFromBot: true }, /✗ The bot sees the channel\n.*50001.*\n.*View Channel/],
    [{ deleted: true }, /✗ The bot sees the channel\n.*10003.*\n.*not the server/],
    [{ forbidsPosts: true }, /✗ Dice\n.*50013.*\n.*Send Messages/],
    [{ forbidsUploads: true }, /✓ Dice.*✗ A review[^✓]*Attach Files/s],
    [{ isForum: true }, /✗ Dice\n.*50008.*\n.*Choose a text channel/],
  ])('for a channel with %o', async (state, fix) => {
    const { discord, left, doctor } = await stage();
    const run = doctor(discord.addChannel({ name: 'odd', ...state }).id);
    expect([await run.exited, run.output, left()]).toEqual([1, expect.stringMatching(fix), []]);
  });
});

test('cleans up after a refused edit and lost answers, and names what it could not delete', async () => {
  const { discord, left, doctor } = await stage();
  discord.fault({ method: 'POST', path: /messages$/, effect: 'lose-reply' });
  discord.fault({ method: 'PATCH', effect: { status: 400, code: 50035 } });
  discord.fault({ method: 'DELETE', effect: 'lose-reply' });
  const run = doctor();
  await run.exited;
  expect(run.output).toMatch(/✗ A challenge.*\n.*Editing failed.*50035.*\n.*fault in Fours.*\n✓/);
  expect(left()).toEqual([]);

  discord.fault({ method: 'DELETE', effect: { status: 403, code: 50001 } });
  const again = doctor();
  await again.exited;
  expect(again.output).toContain(`Delete message ${left()[0]?.id} by hand`);
});

test.each(['POST', 'PATCH'])('cleans up after Ctrl+C during a %s', async (method) => {
  const { discord, shown, left, doctor } = await stage();
  const run = doctor();
  const onHit = () => run.signal('SIGINT');
  discord.fault({ method, path: /messages/, effect: { delayMs: 200 }, onHit });
  expect(await run.exited).toBe(130);
  expect([new Set(shown.map(({ id }) => id)).size, left()]).toEqual([1, []]);
});

test('takes a channel as people copy it', () => {
  const [server, id] = ['1200000000000000100', '1200000000000000101'];
  const link = `https://discord.com/channels/${server}/${id}`;
  for (const typed of [id, ` ${id}\r`, `<#${id}>`, link, `${link}/1200000000000000999`]) {
    expect(parseChannel(typed)).toBe(id);
  }
  for (const typed of [
    '',
    '#games',
    '123',
    `${id}/../1`,
    `https://discord.com/channels/${server}`,
  ]) {
    expect(() => parseChannel(typed)).toThrow('Copy Link');
  }
});
