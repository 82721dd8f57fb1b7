import type { Auditor } from './auditor.ts';
import type { BotProcess } from './bot-process.ts';
import { CHANNELS } from './channels.ts';
import type { Crowd } from './crowd.ts';
import type { World } from './world.ts';

const MINUTE = 60_000;
const IDLE_MS = 20_000;
/** A deadline that nobody was watching brings a fresh clock. */
const FRESH_CLOCK_MS = 3000 + IDLE_MS + 2000;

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
  const looksForOthers = world.hasPubSub ? 1 : 2;
  // A reminder or a lobby's end may still fall in any one minute.
  let hasRested = false;
  for (let minute = 0; minute < 10 && !hasRested; minute++) {
    const askedBefore = world.storeQuestions;
    await time.advance(MINUTE);
    hasRested = world.storeQuestions - askedBefore <= looksForOthers;
  }
  world.expect(hasRested, 'An idle process did not rest');

  const hasOwnEnded = await startDice('211');
  await time.advance(IDLE_MS + 1500);
  world.expect(hasOwnEnded(), 'A resting process missed its own deadline');

  /** A second process stays a while, starts a game and dies. `mishap` comes just before the game. */
  const expectTakeOver = async (
    by: string,
    stayMs: number,
    withinMs: number,
    mishap = () => {},
  ) => {
    const visitor = world.startProcess();
    await time.advance(stayMs);
    mishap();
    const hasEnded = await startDice(by, [visitor]);
    world.kill(visitor);
    await time.advance(withinMs);
    world.expect(hasEnded(), "A dead process's deadline was not taken over");
  };
  const longStay = () => chance.between(2 * MINUTE, 4 * MINUTE);
  const anyStay = chance.pick([chance.between(100, 5000), longStay()]);
  const onTime = IDLE_MS + 1500;
  if (!world.hasPubSub) {
    await expectTakeOver('212', anyStay, 31_000 + FRESH_CLOCK_MS);
    return expectTakeOver('213', longStay(), onTime);
  }
  await expectTakeOver('212', anyStay, onTime);
  await expectTakeOver('213', longStay(), onTime, () =>
    world.processes[0]?.subscription.breakFor(chance.between(1000, 40_000)),
  );
  // Only the missing announcement can tell of this loss.
  await expectTakeOver('214', longStay(), 66_000 + FRESH_CLOCK_MS, () => {
    world.losesHints = true;
    time.after(1000, () => {
      world.losesHints = false;
    });
  });
}
