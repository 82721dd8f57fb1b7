import { expect, test } from 'vitest';
import { createLog } from '../../src/config/log.ts';
import { parseSettings } from '../../src/config/settings.ts';

const INTERACTION = Buffer.from('interaction:1:secret').toString('base64url');

function logged(isTTY: boolean, message: string) {
  let text = '';
  const settings = parseSettings({
    DISCORD_TOKEN: 'a.bot.token',
    REDIS_URL: 'redis://:pa%22ss@host',
  });
  const write = (line: string) => {
    text += line;
  };
  const error = Object.assign(new TypeError(message, { cause: new Error(message) }), {
    url: 'private',
  });
  createLog(settings, { isTTY, write }).error(error);
  return text;
}

test('logs are JSON off a terminal, and readable on one', () => {
  expect(JSON.parse(logged(false, 'Oops'))).toMatchObject({ level: 'error', msg: 'Oops' });
  expect(logged(true, 'Oops')).toMatch(/^\[\d\d:\d\d:\d\d\].*ERROR.*Oops/);
});

test.each([true, false])(
  'an error that quotes secrets is logged without them (terminal: %s)',
  (isTTY) => {
    const text = logged(
      isTTY,
      `a.bot.token pa"ss pa%22ss ${INTERACTION} /webhooks/1/othertoken/messages`,
    );
    expect(text).not.toMatch(
      new RegExp(`a.bot.token|pa.{1,3}ss|${INTERACTION}|othertoken|private`),
    );
    expect(text).toContain('[hidden] [hidden] [hidden] [hidden] /webhooks/1/[hidden]/messages');
  },
);
