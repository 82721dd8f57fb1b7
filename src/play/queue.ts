/** How many actions may wait. One person cannot fill a game's queue and lock the other out. */
export const MAX_WAITING = { seat: 25, game: 100, player: 200 } as const;

export type Leave = () => void;

/** Lines up each game's actions in order of arrival. It holds nothing for an idle game. */
export class Queue {
  private readonly lastInLine = new Map<string, Promise<void>>();
  private readonly waiting = new Map<string, number>();

  /** Resolves when all who came before have left. Leaving twice is harmless. */
  join(line: string): Promise<Leave> {
    const ahead = this.lastInLine.get(line) ?? Promise.resolve();
    let leave: Leave;
    const left = new Promise<void>((resolve) => {
      leave = (): void => {
        if (this.lastInLine.get(line) === left) this.lastInLine.delete(line);
        resolve();
      };
    });
    this.lastInLine.set(line, left);
    return ahead.then(() => leave);
  }

  /** Like `join`, but returns undefined at once when too much is waiting. */
  joinAs(userId: string, line: string): Promise<Leave> | undefined {
    const limits = [
      [`${line}/${userId}`, MAX_WAITING.seat],
      [line, MAX_WAITING.game],
      [`/${userId}`, MAX_WAITING.player],
    ] as const;
    if (limits.some(([key, limit]) => (this.waiting.get(key) ?? 0) >= limit)) return undefined;
    for (const [key] of limits) this.count(key, 1);
    return this.join(line).then((leave) => {
      for (const [key] of limits) this.count(key, -1);
      return leave;
    });
  }

  private count(key: string, change: number): void {
    const waiting = (this.waiting.get(key) ?? 0) + change;
    if (waiting > 0) this.waiting.set(key, waiting);
    else this.waiting.delete(key);
  }
}
