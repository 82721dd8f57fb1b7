import type { Auditor } from './auditor.ts';
import type { BotProcess } from './bot-process.ts';
import { CHANNELS } from './channels.ts';
import type { Crowd } from './crowd.ts';
import type { World } from './world.ts';

const MINUTE = 60_000;
const IDLE_MS = 20_000;
const TAKE_OVER_MS = 31_000;

/** After the crowd has gone, one process rests. It must still keep its own time, and a dead one's. */
export async function playLull(world: World, crowd: Crowd, auditor: Auditor) {
  const { time, chance } = world;
  const startDice = async (by: string, hearers?: BotProcess[]) => {
    const command = { type: 2, data: { type: 1, name: 'dice' } };
    const id = crowd.send(by, CHANNELS[0]?.id ?? '', command, undefined, hearers);
    await time.advance(500);
    return () => auditor.games.get(id)?.endedAt !== undefined;
  };

  for (const process of world.processes.slice(1)) world.kill(process);
  await time.advance(6 * MINUTE + chance.between(0, 30_000));
  const askedBefore = world.storeQuestions;
  await time.advance(MINUTE);
  // Two looks for other processes, and perhaps a scan.
  world.expect(world.storeQuestions - askedBefore <= 3, 'An idle process did not rest');

  const hasOwnEnded = await startDice('211');
  await time.advance(IDLE_MS + 1500);
  world.expect(hasOwnEnded(), 'A resting process missed its own deadline');

  const visitor = world.startProcess();
  await time.advance(chance.between(100, chance.pick([5000, 2 * MINUTE])));
  const hasLeftOneEnded = await startDice('212', [visitor]);
  world.kill(visitor);
  // A deadline that nobody was watching brings a fresh clock.
  await time.advance(TAKE_OVER_MS + 3000 + IDLE_MS + 2000);
  world.expect(hasLeftOneEnded(), "A dead process's deadline was not taken over");
}
