import { buttonsOf } from '../support/reading.ts';
import { isMatch } from './audited.ts';
import type { Auditor } from './auditor.ts';
import type { BotProcess } from './bot-process.ts';
import { CHANNELS, type Channel } from './channels.ts';
import { type Crowd, userOf } from './crowd.ts';
import { Tab } from './tab.ts';
import type { World } from './world.ts';

const PLAYERS = ['215', '216'] as const;
/** Longer than chat lags behind the page. */
const THINK_MS = 6000;

/**
 * One blitz game on two processes, with one mishap at a time. Among the crowd's many mishaps, one
 * often makes up for another: any outage refunds a bank, and any new line is sent the game afresh.
 */
export async function playPageScenes(world: World, crowd: Crowd, auditor: Auditor) {
  const { time, chance } = world;
  const [first] = world.processes as [BotProcess];
  const second = world.startProcess();
  await time.advance(THINK_MS);
  const game = await startBlitz(world, crowd, auditor);
  if (!game) return world.broken('A blitz game did not start');
  const open = (userId: string | undefined, process: BotProcess) => {
    const written = world.passes.write({ scope: game.place.guildId, gameId: game.id, userId });
    return new Tab(world, auditor, chance, written, process);
  };
  const [red, black] = [open(game.state.red.id, first), open(game.state.black.id, second)];
  const tabs = [red, black, open(undefined, first)];
  const pause = async (ms: number) => {
    // With no hints, a move and then the start of its clock each wait for a poll.
    await time.advance(world.hasPubSub ? ms : ms + 1000);
    for (const tab of tabs) if (tab.isOnline) auditor.pages.checkTab(tab);
  };
  await pause(2000);

  // The other process's read of a move fails, and chat will not catch up for a while.
  red.drop(1);
  second.failingReads = 1;
  await pause(3000);
  await pause(THINK_MS);

  // A page is closed during its player's turn, and opened again.
  black.drop(2);
  await pause(2000);
  red.loseLine(THINK_MS);
  await pause(THINK_MS + 2000);
  red.close();
  const redAgain = open(game.state.red.id, first);
  await pause(2000);

  // The process with the next player's page dies, and that page is slow to find the other.
  black.loseLine(THINK_MS, THINK_MS);
  world.kill(second);
  redAgain.drop(3);
  await pause(THINK_MS + 2000);
  black.drop(4);
  await pause(2000);

  black.tap('resign-yes');
  await pause(THINK_MS);
  const { moves, result } = redAgain.game ?? {};
  world.expect(moves === '1234' && result?.how === 'resigned', `A page's game stopped at ${moves}`);
  for (const tab of [...tabs, redAgain]) tab.close();
  auditor.checkBoards();
}

async function startBlitz({ time, discord }: World, crowd: Crowd, auditor: Auditor) {
  const [host, guest] = PLAYERS;
  const options = [
    { name: 'opponent', value: guest },
    { name: 'pace', value: 'blitz' },
  ];
  const data = {
    type: 1,
    name: 'connect4',
    options,
    resolved: { users: { [guest]: userOf(guest) } },
  };
  const id = crowd.send(host, (CHANNELS[0] as Channel).id, { type: 2, data });
  await time.advance(500);
  const view = discord.messages.get(auditor.games.get(id)?.chat.message?.id ?? '');
  const accept = view && buttonsOf(view).find(({ label }) => label === 'Accept');
  if (view && accept) crowd.press(guest, view, accept);
  await time.advance(500);
  const game = auditor.games.get(id);
  return game && isMatch(game) ? game : undefined;
}
