import type { Command } from '../src/discord/command.ts';
import { connect4Command } from './connect4.ts';
import { diceCommand } from './dice.ts';
import { gamesCommand } from './games.ts';
import { helpCommand } from './help.ts';
import { tallyCommand } from './tally.ts';

export const commands: readonly Command[] = [
  connect4Command,
  diceCommand,
  gamesCommand,
  tallyCommand,
  helpCommand,
];
