import type { Command } from '../src/discord/command.ts';
import { connect4Command } from './connect4.ts';
import { diceCommand } from './dice.ts';
import { forgetMeCommand } from './forget-me.ts';
import { gamesCommand } from './games.ts';
import { helpCommand } from './help.ts';
import { leaderboardCommand } from './leaderboard.ts';
import { resetCommand } from './reset.ts';
import { statsCommand } from './stats.ts';
import { tallyCommand } from './tally.ts';

export const commands: readonly Command[] = [
  connect4Command,
  diceCommand,
  gamesCommand,
  tallyCommand,
  statsCommand,
  leaderboardCommand,
  helpCommand,
  resetCommand,
  forgetMeCommand,
];
