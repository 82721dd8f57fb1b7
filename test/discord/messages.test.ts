import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { unmetered } from '../../src/base/meter.ts';
import type { Time } from '../../src/base/time.ts';
import { createApi } from '../../src/discord/api.ts';
import { createMessages } from '../../src/discord/messages.ts';
import type { Fault } from '../../src/playground/discord/rest/faults.ts';
import { note } from '../../src/ui/screen.ts';
import { many, setUp } from '../playground/discord/fixture.ts';
import { textOf } from '../support/reading.ts';

const WORDS = note('A board');
const PICTURE = note({
  fileName: 'bracket.gif',
  data: Buffer.from('GIF89a'),
  altText: 'A bracket',
  fallback: 'The bracket in words',
});

const hurried: Time = {
  now: () => Date.now(),
  after(_, call) {
    const timer = setImmediate(call);
    return () => clearImmediate(timer);
  },
};

/** The bot's way to Discord, with a message in each of two channels and an answered command. */
async function connect() {
  const stage = await setUp();
  const { discord, games, general } = stage;
  const logged: string[] = [];
  const log = pino({}, { write: (line) => logged.push(line) });
  const { token, apiUrl } = discord;
  const api = createApi({ token, apiUrl, log, meter: unmetered, onBadEmoji() {} });
  const messages = createMessages(api, discord.bot.id, hurried);
  const [here, there] = [
    await stage.post({ content: 'a' }),
    await stage.post({ content: 'b' }, general),
  ];
  const command = stage.play();
  await stage.callback(command, 4, { content: 'c' });
  const edits = {
    here: () => messages.edit(games.id, here.id, WORDS),
    there: () => messages.edit(general.id, there.id, WORDS),
    byToken: () => messages.editByToken(command.token, WORDS),
  };
  const statuses = async () =>
    (await Promise.all(Object.values(edits).map((edit) => edit()))).map(({ status }) => status);
  return { ...stage, messages, logged, here, command, edits, statuses };
}

function fake(...toFake: ('Date' | 'setTimeout' | 'clearTimeout')[]) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

describe('a 429', () => {
  test.for([
    ['one route', undefined, ['failed', 'shown', 'shown']],
    ["the bot's token", 'bot', ['failed', 'failed', 'shown']],
    ['the address', 'address', ['failed', 'failed', 'failed']],
  ] as const)(
    'on %s holds just that for its wait, and is logged once',
    async ([, covers, held]) => {
      const { discord, edits, statuses, logged } = await connect();
      fake('Date');
      discord.fault({ effect: { status: 429, retryAfter: 120, covers } });
      const before = discord.requestCount;
      await Promise.all(many(60, edits.here));
      expect(discord.requestCount - before).toBe(1);

      vi.setSystemTime(Date.now() + 119_000);
      expect(await statuses()).toEqual(held);
      vi.setSystemTime(Date.now() + 2000);
      expect(await statuses()).toEqual(['shown', 'shown', 'shown']);
      expect(logged).toEqual([expect.stringMatching(/429.*for 120 s/)]);
    },
  );

  test("on a token holds that token's edits, and keeps it out of the log", async () => {
    const { discord, edits, statuses, logged, command } = await connect();
    discord.fault({ effect: { status: 429, retryAfter: 120 } });
    await edits.byToken();
    expect(await statuses()).toEqual(['shown', 'shown', 'failed']);
    expect(logged).toEqual([expect.not.stringContaining(command.token)]);
  });

  test('that names no wait is not sent again at once', async () => {
    const { discord, edits } = await connect();
    discord.fault({ times: Infinity, effect: { status: 429, retryAfter: 0, covers: 'address' } });
    const before = discord.requestCount;
    expect(await edits.here()).toEqual({ status: 'failed' });
    expect(discord.requestCount - before).toBe(1);
  });

  test('that is short is waited out', async () => {
    const { discord, edits } = await connect();
    discord.fault({ effect: { status: 429, retryAfter: 0.1 } });
    expect(await edits.here()).toMatchObject({ status: 'shown' });
  });
});

test.for([
  [{ status: 403, code: 40333 }, 'failed', undefined],
  [{ status: 403 }, 'failed', undefined],
  [{ status: 401 }, 'failed', undefined],
  [{ status: 403, code: 50001 }, 'unreachable', false],
] as const)('after %j an edit is %s, and access is %s', async ([effect, status, hasAccess]) => {
  const { discord, games, messages, edits } = await connect();
  discord.fault({ times: Infinity, effect });
  expect([await edits.here(), await messages.hasAccess(games.id)]).toEqual([{ status }, hasAccess]);
});

describe('an upload', () => {
  test.for([{ status: 403, code: 50013 }, { status: 400, code: 50035 }, { status: 413 }])(
    'refused with %j gives way to words, by every route',
    async (effect) => {
      const { discord, games, messages, here, command } = await connect();
      for (const show of [
        () => messages.post(games.id, PICTURE, 'nonce'),
        () => messages.edit(games.id, here.id, PICTURE),
        () => messages.editByToken(command.token, PICTURE),
        () => messages.followUp(command.token, PICTURE),
      ]) {
        discord.fault({ effect });
        const delivery = await show();
        const message = delivery.status === 'shown' && discord.message(delivery.messageId);
        expect(message && [textOf(message), message.attachments]).toEqual([
          'The bracket in words',
          [],
        ]);
      }
    },
  );

  test('is not tried again in words where the bot has no access', async () => {
    const { discord, games, messages } = await connect();
    discord.changeChannel(games.id, { hiddenFromBot: true });
    const before = discord.requestCount;
    expect(await messages.post(games.id, PICTURE, 'nonce')).toEqual({ status: 'unreachable' });
    expect(discord.requestCount - before).toBe(1);
  });

  test('gets 20 seconds', async () => {
    const { discord, games, messages } = await connect();
    fake('setTimeout', 'clearTimeout');
    const arrived = new Promise<void>((onHit) => discord.fault({ effect: 'hang', onHit }));
    const ended = vi.fn();
    const posting = messages.post(games.id, PICTURE, 'nonce').finally(ended);
    await arrived;
    await vi.advanceTimersByTimeAsync(19_900);
    expect(ended).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(100);
    expect(await posting).toEqual({ status: 'failed' });
  });
});

describe('a thread', () => {
  test.for<[string, Fault, boolean, number]>([
    ['is made after three failures', { times: 3, effect: { status: 500 } }, true, 4],
    ['is found after a lost reply', { effect: 'lose-reply' }, true, 2],
    ['is given up in a long outage', { times: Infinity, effect: 'drop' }, false, 4],
    ['is asked for once if refused', { effect: { status: 400, code: 160_006 } }, false, 1],
  ])('%s', async ([, fault, isMade, requests]) => {
    const { discord, games, messages, here } = await connect();
    discord.fault(fault);
    const before = discord.requestCount;
    expect(await messages.makeThread(games.id, here.id, 'Games')).toBe(
      isMade ? here.id : undefined,
    );
    expect(discord.requestCount - before).toBe(requests);
  });

  test.for([
    [false, 1440],
    [true, 10_080],
  ] as const)('for slow games (%s) stays listed for %i minutes', async ([isSlow, minutes]) => {
    const { discord, games, messages, here } = await connect();
    await messages.makeThread(games.id, here.id, 'Games', isSlow);
    expect(discord.channels.find(({ id }) => id === here.id)?.listedMinutes).toBe(minutes);
  });
});

test('a plain screen still shows on a message that has been made rich', async () => {
  const { discord, games, messages, here, edits } = await connect();
  await messages.edit(games.id, here.id, { ...note('Moved down'), layout: 'rich' });
  expect((await edits.here()).status).toBe('shown');
  expect(discord.messages(games.id, '').map(textOf)).toContain('A board');
});
