import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import manifest from '#package' with { type: 'json' };
import { Lookahead } from '../../src/games/connect4/engine/lookahead.ts';
import { languages } from '../../src/ui/catalogues.ts';
import { setStage } from '../support/bots.ts';
import { Child } from '../support/child.ts';
import type { Env } from '../support/fours.ts';
import { linksFor, PageSocket, pageSettings } from '../support/pages.ts';
import { type Defer, tempFolder } from '../support/scratch.ts';
import { capMemory } from './memory-cap.ts';
import { freshClone, PATH, run } from './source.ts';

const CAP_MEGABYTES = 256;
/** Their reviews search enough to touch nearly all of the solver's table. */
const HARD_GAMES = ['1177226644', '117711772266', '171717712662'];

describe.skipIf(process.platform !== 'linux')('the archive, in 256 MB', () => {
  const cleanUps: Parameters<Defer>[0][] = [];
  const defer: Defer = (cleanUp) => cleanUps.unshift(cleanUp);
  let clone: string;
  let panel: string;

  beforeAll(async () => {
    clone = await freshClone(defer);
    panel = tempFolder(defer);
    // A host's own files must not be packed.
    writeFileSync(join(clone, '.env'), 'LOG_LEVEL=debug\n');
    await run(clone, 'npm', ['ci', '--ignore-scripts']);
    await run(clone, 'npm', ['run', 'archive']);
    await run(panel, 'tar', ['-xzf', join(clone, `dist/fours-${manifest.version}.tar.gz`)]);
  });

  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  function capped(command: string, args: string[], env: Env, megabytes = CAP_MEGABYTES) {
    const child = new Child(command, args, { cwd: panel, env: { ...env, PATH } });
    onTestFinished(() => child.kill());
    return Object.assign(child, capMemory(child, megabytes));
  }

  async function install(name: string) {
    const npm = capped('npm', ['install', '--cache', tempFolder(onTestFinished)], process.env);
    expect(await npm.exited, npm.output).toBe(0);
    console.log(`${name}: ${npm.peakMegabytes()} MB`);
  }

  it('is held to a cap that kills', async () => {
    const hog = 'globalThis.kept = Buffer.alloc(100e6, 1); setInterval(() => {}, 1000)';
    expect(await capped('node', ['-e', hog], {}, 100).exited).toBe(null);
  });

  it('holds every language and asset, and no setting, source or tool', () => {
    for (const folder of ['locales', 'assets']) {
      const list = (root: string) => new Set(readdirSync(join(root, folder), { recursive: true }));
      expect(list(panel)).toEqual(list(clone));
    }
    const unwanted = ['.env', 'src', 'scripts', 'node_modules/typescript'];
    expect(unwanted.filter((file) => existsSync(join(panel, file)))).toEqual([]);
  });

  it('installs, also where its native libraries are for another platform', async () => {
    await install('npm install');
    const native = ['@lmdb', '@msgpackr-extract'].map((name) => join(panel, 'node_modules', name));
    for (const folder of native) rmSync(folder, { recursive: true });
    await install('npm install, on another platform');
    expect(readdirSync(native[0] as string)).toEqual([`lmdb-linux-${process.arch}`]);
  });

  it('plays the perfect computer, and reviews, with every language in use', async () => {
    const { chat, env } = await setStage(onTestFinished, 'embedded', {});
    const { ada } = chat;
    const bot = capped('node', ['index.js'], env);
    onTestFinished(() => console.log(`node index.js: ${bot.peakMegabytes()} MB`));
    await bot.printed(/Sprites are ready/);
    await bot.printed(/Commands registered/);

    for (const language of languages) {
      const person = chat.discord.addPerson(language);
      const channel = chat.discord.addChannel({ name: language, guildId: chat.discord.newId() });
      for (const id of [person.id, channel.guildId ?? ''])
        chat.discord.setLocale(id, language === 'en' ? 'en-US' : language);
      for (const name of ['help', 'dice', 'connect4', 'puzzle', 'stats', 'leaderboard', 'games'])
        await chat.run(person, name, {}, channel);
    }

    const board = await chat.run(ada, 'connect4', { computer: 'perfect', first: 'them' });
    for (;;) {
      await expect.poll(() => chat.read(board), { timeout: 60_000 }).not.toMatch(/thinking…/i);
      if (!chat.read(board).includes('your turn')) break;
      const column = new Lookahead(chat.moves(board) ?? '').openColumns().at(-1);
      await chat.press(ada, chat.latest(board), `${column}`);
    }
    expect(chat.read(board)).toContain('Computer (perfect) wins');

    const finished = [board];
    for (const moves of HARD_GAMES) {
      const game = await chat.drop(await chat.startMatch(), moves);
      await chat.resign(ada, game);
      await expect.poll(() => chat.read(game), { timeout: 20_000 }).toContain('resigned');
      finished.push(game);
    }
    for (const game of finished) {
      const review = await chat.press(ada, chat.latest(game), 'Review');
      const mistake = await chat.press(ada, review, 'See the mistakes');
      expect([review.attachments.length, mistake.attachments.length]).toEqual([1, 1]);
    }
    expect(bot.peakMegabytes()).toBeLessThanOrEqual(CAP_MEGABYTES);
    bot.signal('SIGTERM');
    expect(await bot.exited).toBe(0);
  });

  it('serves the board page, with 100 pages open', async () => {
    const { chat, env } = await setStage(onTestFinished);
    const page = await pageSettings();
    const bot = capped('node', ['index.js'], { ...env, ...page });
    await bot.printed(/Commands registered/);
    const html = await (await fetch(page.PUBLIC_URL)).text();
    const script = await fetch(`${page.PUBLIC_URL}/${/src="(.+?)"/.exec(html)?.[1]}`);
    expect(script.headers.get('content-type')).toContain('javascript');

    const board = await chat.startMatch();
    const [link = ''] = await linksFor(chat, chat.cleo, board);
    const watchers = await Promise.all(
      Array.from({ length: 100 }, () => PageSocket.open(onTestFinished, link)),
    );
    await chat.drop(board, '1212121');
    await Promise.all(watchers.map((watcher) => watcher.shows('1212121')));
    console.log(`node index.js, with 100 pages: ${bot.peakMegabytes()} MB`);
    expect(bot.peakMegabytes()).toBeLessThanOrEqual(CAP_MEGABYTES);
  });

  it('comes from a clone where index.js runs too, once it is built', async () => {
    const version = () => run(clone, 'node', ['index.js', '--version']);
    expect((await version()).stdout).toContain(manifest.version);
    rmSync(join(clone, 'dist'), { recursive: true });
    await expect(version()).rejects.toThrow('Fours is not built');
  });
});
