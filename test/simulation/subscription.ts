import type { Time } from '../../src/base/time.ts';
import type { Hints } from '../../src/store/hints.ts';
import { type Channel, Peers } from '../../src/store/peers.ts';
import type { World } from './world.ts';

const RETRY_MS = 100;

/** One process's end of pub/sub. It may break, and it may lose a message without a sign. */
export class Subscription implements Channel {
  readonly peers: Peers;
  private isOpen = false;
  private cancelOpening = () => {};

  constructor(
    private readonly world: World,
    hints: Hints,
    private readonly time: Time,
  ) {
    this.peers = new Peers(this, hints, time);
    this.breakFor(world.chance.between(1, 20));
  }

  send(text: string) {
    const { world } = this;
    if (world.isStoreDown || !world.hasPubSub || world.losesHints) return;
    for (const { subscription } of world.processes) subscription.receive(text);
  }

  reopen() {
    this.breakFor(RETRY_MS);
  }

  breakFor(ms: number) {
    this.isOpen = false;
    this.peers.onClose();
    this.cancelOpening();
    if (!this.world.hasPubSub) return;
    this.cancelOpening = this.time.after(ms, () => {
      if (this.world.isStoreDown) return this.reopen();
      this.isOpen = true;
      this.peers.onOpen();
    });
  }

  receive(text: string) {
    const { world } = this;
    if (!this.isOpen || world.mishap(0.01)) return;
    const delay = world.chance.between(0, world.mishap(0.01) ? 2500 : 3);
    this.time.after(delay, () => this.isOpen && this.peers.onMessage(text));
  }
}
