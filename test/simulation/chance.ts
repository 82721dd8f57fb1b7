import { seeded } from '../support/seeded.ts';

export class Chance {
  private readonly next: () => number;

  constructor(seed: number) {
    this.next = seeded(seed);
  }

  of(probability: number) {
    return this.next() < probability;
  }

  between(low: number, high: number) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<T>(items: readonly T[]) {
    return items[this.between(0, items.length - 1)] as T;
  }
}
