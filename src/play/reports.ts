import { z } from 'zod';
import type { DocumentKind } from '../store/document.ts';
import type { Transaction } from '../store/transaction.ts';

/** A step of one millisecond in a Discord id. */
const ID_STEP = 1n << 22n;

const schema = z.object({
  parentId: z.string(),
  number: z.int(),
  /** Absent if the game's document is missing or corrupt. */
  report: z.unknown().optional(),
  at: z.number(),
});

/**
 * A finished game's report, on its way to the game that started it. Written straight into that
 * one, games that end together would fight over it.
 */
export const reportKind: DocumentKind<z.infer<typeof schema>> = {
  prefix: 'result',
  format: 2,
  upgrade(_from, value) {
    const { tournamentId, outcome, ...rest } = value as Record<string, unknown>;
    return { ...rest, parentId: tournamentId, report: outcome };
  },
  schema,
  wakeAt: ({ at }) => at,
};

/** Game n has the id of n ms after its parent, so no game can be made twice. */
export function childId(parentId: string, number: number): string {
  return `${BigInt(parentId) + BigInt(number) * ID_STEP}`;
}

/** A game that was dropped unseen is missing too, but its true report is on its way. */
export async function reportMissing(
  transaction: Transaction,
  parentId: string,
  gameId: string,
  at: number,
): Promise<void> {
  const [waiting] = await transaction.getAll(reportKind, [`result:${gameId}`]);
  if (!waiting) sendReport(transaction, parentId, gameId, undefined, at);
}

export function sendReport(
  transaction: Transaction,
  parentId: string,
  gameId: string,
  report: unknown,
  at: number,
): void {
  const number = Number((BigInt(gameId) - BigInt(parentId)) / ID_STEP);
  transaction.put(reportKind, `result:${gameId}`, { parentId, number, report, at });
}
