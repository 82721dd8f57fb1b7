import { z } from 'zod';
import { settingsKey, settingsKind } from '../../discord/server-settings.ts';
import type { KindWithHooks } from '../../store/kind-with-hooks.ts';
import { isInOwnBucket } from '../../store/store.ts';
import type { Transaction } from '../../store/transaction.ts';
import { addressOf, listedUnder, queueRoleChange } from './stored.ts';

const schema = z.object({ roleId: z.string(), userIds: z.array(z.string()) });

/** Whom Fours last gave the champion's role. Without an intent, it cannot ask who holds it. */
export const championsKind: KindWithHooks<z.infer<typeof schema>> = {
  prefix: 'champions',
  format: 1,
  schema,
  belongsAt: isInOwnBucket(/^champions:\d+$/),
  listings: (key, value) => listedUnder(key, value?.userIds ?? []),
  async forget(transaction, key, userId, now) {
    const [held] = await transaction.getAll(championsKind, [key]);
    if (!held) return transaction.delete(championsKind, key);
    const userIds = held.userIds.filter((id) => id !== userId);
    transaction.put(championsKind, key, { ...held, userIds });
    // Or they would keep it for ever.
    const address = { guildId: addressOf(key).guildId, roleId: held.roleId, userId };
    await queueRoleChange(transaction, address, { isHeld: false }, now);
  },
};

const keyOf = (guildId: string): string => `champions:${guildId}`;

/** Moves the champion's role, if the server has one, from its last holders to these. */
export async function crownChampions(
  transaction: Transaction,
  guildId: string,
  userIds: readonly string[],
  now: number,
): Promise<void> {
  const [settings] = await transaction.getAll(settingsKind, [settingsKey(guildId)]);
  const roleId = settings?.championRole;
  if (!roleId) return;
  const queue = (role: string, userId: string, isHeld: boolean): Promise<string> =>
    queueRoleChange(
      transaction,
      { guildId, roleId: role, userId },
      { isHeld, waitsForFix: true },
      now,
    );
  const [last] = await transaction.getAll(championsKind, [keyOf(guildId)]);
  for (const userId of last?.userIds ?? []) await queue(last?.roleId ?? roleId, userId, false);
  for (const userId of userIds) await queue(roleId, userId, true);
  transaction.put(championsKind, keyOf(guildId), { roleId, userIds: [...userIds] });
}

/** After a manager names the champion's role, or removes it. A removed one stays with its holders. */
export async function followChampionRole(
  transaction: Transaction,
  guildId: string,
  roleId: string | undefined,
  now: number,
): Promise<void> {
  const [last] = await transaction.getAll(championsKind, [keyOf(guildId)]);
  if (!last) return;
  if (roleId) await crownChampions(transaction, guildId, last.userIds, now);
  else transaction.delete(championsKind, keyOf(guildId));
}
