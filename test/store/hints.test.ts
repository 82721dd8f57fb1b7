import { describe, expect, test, vi } from 'vitest';
import { Hints } from '../../src/store/hints.ts';
import { Peers } from '../../src/store/peers.ts';
import { type Hint, StoreError } from '../../src/store/store.ts';
import { FakeTime } from '../simulation/fake-time.ts';
import { change } from './contract.ts';

const wakeAt = (game: number) => change({ wakes: { game } });

describe("a hint vouches for a process's own wakes", () => {
  function watched() {
    const [hints, told] = [new Hints(), [] as Hint[]];
    hints.watch((hint) => told.push(hint));
    return { hints, vouched: () => told.map((hint) => [hint.wakeAt, hint.wakes !== undefined]) };
  }

  test('not after a failure, and a conflict gives no hint', async () => {
    const { hints, vouched } = watched();
    await hints.tellAfter(0, wakeAt(1), Promise.resolve(false));
    const failed = hints.tellAfter(0, wakeAt(2), Promise.reject(new StoreError()));
    await expect(failed).rejects.toThrow(StoreError);
    expect(vouched()).toEqual([[2, false]]);
  });

  test('not if a later commit overtook it', async () => {
    const { hints, vouched } = watched();
    const slow = hints.tellAfter(0, wakeAt(90), new Promise((done) => setImmediate(done, true)));
    await hints.tellAfter(0, wakeAt(5), Promise.resolve(true));
    await slow;
    expect(vouched()).toEqual([
      [5, true],
      [90, false],
    ]);
  });
});

describe('processes on a channel', () => {
  function startChannel() {
    const [time, listening] = [new FakeTime(), new Set<Peers>()];
    const channel = {
      isLosing: false,
      reopen: vi.fn(),
      send: vi.fn((text: string) => {
        if (!channel.isLosing)
          for (const peers of listening) time.after(1, () => peers.onMessage(text));
      }),
    };
    const join = async () => {
      const [hints, onGap] = [new Hints(), vi.fn()];
      hints.watch(() => {}, onGap);
      const peers = new Peers(channel, hints, time);
      listening.add(peers);
      peers.onOpen();
      await time.advance(6000);
      onGap.mockClear();
      const die = () => listening.delete(peers) && peers.onClose();
      return { peers, onGap, die, publishes: () => peers.messageFor(0, wakeAt(1)) !== undefined };
    };
    return { time, channel, join };
  }

  test('publish only in company, and take a silence for a gap', async () => {
    const { time, channel, join } = startChannel();
    const first = await join();
    expect(first.publishes()).toBe(false);
    const second = await join();
    channel.send.mockClear();
    await time.advance(3_600_000);
    expect(channel.send).toHaveBeenCalledTimes(120);
    expect([first.publishes(), second.publishes()]).toEqual([true, true]);
    expect(second.onGap).not.toHaveBeenCalled();

    first.die();
    await time.advance(65_000);
    expect(second.onGap).toHaveBeenCalledOnce();
    expect(second.publishes()).toBe(false);
  });

  test('reopen a channel that carries nothing', async () => {
    const { channel, join } = startChannel();
    channel.isLosing = true;
    expect((await join()).peers.areHeard).toBe(false);
    expect(channel.reopen).toHaveBeenCalledOnce();
  });

  test('take a message that they cannot read for a gap', async () => {
    const { peers, onGap } = await startChannel().join();
    for (const text of ['', 'null', '{"type":"commit"}']) peers.onMessage(text);
    expect(onGap).toHaveBeenCalledTimes(3);
  });
});
