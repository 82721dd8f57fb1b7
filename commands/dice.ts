import type { Command } from '../src/discord/command.ts';
import { dice } from '../src/games/dice/index.ts';
import { startDice } from '../src/games/dice/step.ts';

export const diceCommand: Command = {
  definition: { name: 'dice', description: 'Roll four dice against the odds' },
  run: (interaction, _options, { play, idleSeconds }) =>
    play.start(interaction, dice, (context) => startDice(context, idleSeconds)),
};
