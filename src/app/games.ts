import { connect4Command } from '../../commands/connect4.ts';
import { diceCommand } from '../../commands/dice.ts';
import { otherCommands } from '../../commands/index.ts';
import { tournamentCommand } from '../../commands/tournament.ts';
import { definitionsOf } from '../discord/definitions.ts';

/** The list of games: each is here by its command. The first is the leaderboard's default. */
const gameCommands = [connect4Command, diceCommand, tournamentCommand];

export const games = gameCommands.flatMap((command) => command.games ?? []);
export const commands = [...gameCommands, ...otherCommands];

/** It reads every catalogue, so it is called only to register. */
export function definitions(): object[] {
  return definitionsOf(commands);
}
