/** How many actions may wait. One person cannot fill a game's queue and lock the other out. */
export const MAX_WAITING = { playerInGame: 25, game: 150, player: 200 } as const;

export interface Ticket {
  /** Resolves when all who came before have left. It is false at once if too much is waiting. */
  join(line: string): Promise<boolean>;
  /** Leaves every line that was joined. Leaving twice is harmless. */
  readonly leave: () => void;
}

/** Lines up each game's actions in order of arrival. It holds nothing for an idle game. */
export class Queue {
  private readonly lastInLine = new Map<string, Promise<void>>();
  private readonly waiting = new Map<string, number>();

  /** The limits hold for a person, in the first line that they join. */
  ticket(userId?: string): Ticket {
    const lines: string[] = [];
    let resolve: () => void;
    const left = new Promise<void>((resolveLeft) => {
      resolve = resolveLeft;
    });
    return {
      join: async (line) => {
        const limits = userId && lines.length === 0 ? limitsOf(userId, line) : [];
        if (limits.some(([key, limit]) => (this.waiting.get(key) ?? 0) >= limit)) return false;
        const ahead = this.lastInLine.get(line);
        this.lastInLine.set(line, left);
        lines.push(line);
        for (const [key] of limits) this.count(key, 1);
        await ahead;
        for (const [key] of limits) this.count(key, -1);
        return true;
      },
      leave: () => {
        for (const line of lines)
          if (this.lastInLine.get(line) === left) this.lastInLine.delete(line);
        resolve();
      },
    };
  }

  private count(key: string, change: number): void {
    const waiting = (this.waiting.get(key) ?? 0) + change;
    if (waiting > 0) this.waiting.set(key, waiting);
    else this.waiting.delete(key);
  }
}

function limitsOf(userId: string, line: string): [key: string, limit: number][] {
  return [
    [`${line}/${userId}`, MAX_WAITING.playerInGame],
    [line, MAX_WAITING.game],
    [`/${userId}`, MAX_WAITING.player],
  ];
}
