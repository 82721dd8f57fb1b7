import { command } from '../src/discord/command.ts';
import { hasNoAudience, Refusal } from '../src/discord/interaction.ts';
import { dailyDice } from '../src/games/dice/daily/index.ts';
import { openDailyDice } from '../src/games/dice/daily/open.ts';
import { dice } from '../src/games/dice/index.ts';
import { startDice } from '../src/games/dice/step.ts';
import { diceTable } from '../src/games/dice/table/index.ts';
import { openTable } from '../src/games/dice/table/step.ts';

export const diceCommand = command({
  name: 'dice',
  description: 'command.dice',
  games: [dice, diceTable, dailyDice],
  options: {
    friends: { type: 'boolean', description: 'command.dice.friends' },
    daily: { type: 'boolean', description: 'command.dice.daily' },
  },
  async run(interaction, { friends, daily }, services) {
    const { play, idleSeconds } = services;
    if (friends && daily) throw new Refusal('dice.daily.alone');
    if (daily) return openDailyDice(interaction, services);
    if (friends && hasNoAudience(interaction)) throw new Refusal('table.nobodyHere');
    await (friends
      ? play.start(interaction, diceTable, (context) => openTable(context, idleSeconds))
      : play.start(interaction, dice, (context) => startDice(context, idleSeconds)));
  },
  onClick(interaction, [verb], services) {
    if (verb !== 'daily') throw new Refusal('trouble.unknownButton');
    return openDailyDice(interaction, services);
  },
  expects: () => 'whisper',
});
