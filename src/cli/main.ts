#!/usr/bin/env node
import { createRequire } from 'node:module';
import { program } from 'commander';
import { Problem } from '../base/problem.ts';
import { StoreError } from '../store/store.ts';
import { parseChannel } from './doctor/channel-option.ts';

const { version } = createRequire(import.meta.url)('#package') as { version: string };

// Each command imports what it needs when it runs, which keeps --help quick.
program
  .name('fours')
  .description(
    'Four-dice and Connect Four for Discord. Runs the bot, or the playground when DISCORD_TOKEN is unset.',
  )
  .version(version)
  .showHelpAfterError()
  .helpCommand(true)
  .allowExcessArguments()
  .action(async () => {
    const [stray] = program.args;
    if (stray !== undefined) {
      const names = program.commands.map((command) => command.name()).join(', ');
      throw new Problem(
        `There is no command "${stray}". Choose from ${names}, or give none to run the bot.`,
      );
    }
    await (await import('./serve.ts')).serve();
    process.exit();
  });

program
  .command('setup')
  .description('Ask for the token, check it, write .env and print the invite link.')
  .action(async () => (await import('./setup.ts')).setup());

program
  .command('doctor')
  .description('Check the settings, Discord and the store, and say how to mend what is wrong.')
  .option(
    '--channel <id>',
    'also post, edit and delete one of each kind of message in this channel',
    parseChannel,
  )
  .action(async (options: { channel?: string }) =>
    (await import('./doctor/doctor.ts')).doctor(options),
  );

program
  .command('solve')
  .description(
    'Say whether each Connect Four position is a win, draw or loss for the side to move.',
  )
  .argument(
    '[file]',
    'one position a line, as the columns played, like 4453 (default: standard input)',
  )
  .option('--no-book', 'search every position, without the opening book')
  .option('--exact', 'print a score that also says how soon the game is won')
  .action(async (file: string | undefined, options: { book: boolean; exact?: boolean }) =>
    (await import('./solve/solve.ts')).solve(file, options),
  );

program
  .command('export')
  .description("Write all of the bot's data to standard output, as JSON Lines.")
  .action(async () => {
    const { settings } = await (await import('../app/load-settings.ts')).readSettings();
    // What the bot left in its folder when it moved to Redis would pass for a fresh backup.
    if (!settings.REDIS_URL)
      await (await import('../app/store/store-change.ts')).checkStoreChange(settings);
    await (await import('./backup.ts')).exportData();
  });

program
  .command('import')
  .description("Read a file made by export into the bot's store.")
  .argument('<file>')
  .option('--replace', 'replace all that the store holds')
  .action(async (file: string, options: { replace?: boolean }) => {
    const { settings } = await (await import('../app/load-settings.ts')).readSettings();
    await (await import('./backup.ts')).importData(file, options);
    // An import is how a host moves the bot to another store.
    (await import('../config/last-store.ts')).rememberStore(settings);
  });

for (const command of program.commands) command.allowExcessArguments(false);

function fail(error: unknown): never {
  const isExplained = error instanceof Problem || error instanceof StoreError;
  // Never the whole error: discord.js and ioredis attach requests, and those hold secrets.
  console.error(error instanceof Error ? (isExplained ? error.message : error.stack) : error);
  process.exit(1);
}

/** With nothing left that could end a wait, Node would exit with status 13 and no word. */
function failStranded(): never {
  const command = ['fours', ...program.args.slice(0, 1)].join(' ');
  fail(
    new Problem(
      `"${command}" could not finish: a connection or an input closed while it was waiting for an answer. Try again.`,
    ),
  );
}

// The bot itself sends these to its log.
program.hook('preSubcommand', () => void process.on('uncaughtException', fail));
process.on('beforeExit', failStranded);
await program.parseAsync().catch(fail);
process.off('beforeExit', failStranded);
