import { command } from '../src/discord/command.ts';
import { hasNoAudience, Refusal } from '../src/discord/interaction.ts';
import { dice } from '../src/games/dice/index.ts';
import { startDice } from '../src/games/dice/step.ts';
import { diceTable } from '../src/games/dice/table/index.ts';
import { openTable } from '../src/games/dice/table/step.ts';

export const diceCommand = command({
  name: 'dice',
  description: 'command.dice',
  games: [dice, diceTable],
  options: { friends: { type: 'boolean', description: 'command.dice.friends' } },
  async run(interaction, { friends }, { play, idleSeconds }) {
    if (friends && hasNoAudience(interaction)) throw new Refusal('table.nobodyHere');
    await (friends
      ? play.start(interaction, diceTable, (context) => openTable(context, idleSeconds))
      : play.start(interaction, dice, (context) => startDice(context, idleSeconds)));
  },
});
