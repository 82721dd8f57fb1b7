import { isTournament } from './audited.ts';
import { Auditor } from './auditor.ts';
import { Crowd } from './crowd.ts';
import { playLull } from './lull.ts';
import { NightCrowd } from './night-crowd.ts';
import { PageCrowd } from './page-crowd.ts';
import { playPageScenes } from './page-scenes.ts';
import { World } from './world.ts';

export const ACTIONS_A_SEED = 2000;
/** Long enough for the slowest repaint, and for every game to run out after it. */
const QUIET_MS = 150_000;
/** A check-in, then four rounds of blitz in which nobody moves, each tried again if its thread is gone. */
const LONGEST_NIGHT_MS = 45 * 60_000;

/**
 * Plays one seed through the real play loop: an odd one is a day of casual games, and an even one
 * a game night. Throws, naming the seed, if the promise breaks.
 */
export async function simulate(seed: number, actions = ACTIONS_A_SEED) {
  const world = new World(seed);
  const auditor = new Auditor(world);
  const crowd = seed % 2 === 0 ? new NightCrowd(world, auditor) : new Crowd(world, auditor);
  const pages = world.hasPage ? new PageCrowd(world, auditor, crowd, seed) : undefined;
  const check = (when: string) => {
    if (!world.firstBreak) return;
    throw new Error(
      `Seed ${seed}, ${when}: ${world.firstBreak}\nReplay it: npm run soak -- --seed ${seed} --actions 1`,
    );
  };
  for (let action = 1; action <= actions; action++) {
    world.stir();
    if (!pages?.act()) crowd.act();
    await world.time.advance(world.chance.between(0, 120));
    check(`action ${action}`);
  }
  world.isCalm = true;
  await world.time.advance(QUIET_MS);
  await playOut(world, auditor);
  crowd.revisitBoards();
  await world.time.advance(15_000);
  auditor.checkBoards();
  auditor.checkLooseEnds();
  pages?.checkAndLeave();
  check('once all was quiet');
  if (pages) await playPageScenes(world, crowd, auditor);
  check("in the page's scenes");
  await playLull(world, crowd, auditor);
  check('in the lull');
  return auditor.seen;
}

/** With nobody left to move, time alone must finish all but lobbies that wait for Start, daily games and the computer's. */
async function playOut(world: World, auditor: Auditor) {
  const unfinished = () =>
    auditor.liveGames.find((game) =>
      isTournament(game)
        ? game.state.phase !== 'lobby' || game.state.isScheduled
        : game.chat.message && !('level' in game.state) && !('isDaily' in game.state),
    );
  for (let waited = 0; unfinished() && waited < LONGEST_NIGHT_MS; waited += 15_000)
    await world.time.advance(15_000);
  world.expect(!unfinished(), `${unfinished()?.kind} ${unfinished()?.id} is stuck`);
}
