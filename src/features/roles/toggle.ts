import { allowance } from '../../base/allowance.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import { bucketAt } from '../../play/place.ts';
import { transact } from '../../store/transaction.ts';
import { mentionRole } from '../../ui/markdown.ts';
import { note } from '../../ui/screen.ts';
import { type RoleParts, sendRoleChange } from './send.ts';
import { queueRoleChange, sponsorOf } from './stored.ts';

/** Each takes five requests. The rest of a crowd wait for their wakes, which are paced. */
const maySendNow = allowance(3);
/** Its wake comes this much later, and so leaves the change to the click. */
const HEAD_START_MS = 2000;

/** A click on `roleButton`. It goes by the roles that the member had when they clicked. */
export async function toggleRole(
  { by, place, settings, roleIds, reply, ui: { t } }: Interaction,
  word: string | undefined,
  parts: RoleParts,
): Promise<void> {
  const purpose = word === 'challenge' ? word : 'event';
  const [{ guildId }, roleId] = [place, settings[`${purpose}Role`]];
  if (!guildId || !roleId) throw new Refusal('role.none');
  const [bucket, role, isHeld] = [bucketAt(place), mentionRole(roleId), !roleIds.includes(roleId)];
  const key = await transact(parts.store, bucket, async (transaction) => {
    if (!(await sponsorOf(transaction, guildId, roleId)))
      throw new Refusal('role.barred', { role });
    const address = { guildId, roleId, userId: by.id };
    return queueRoleChange(transaction, address, { isHeld }, parts.time.now() + HEAD_START_MS);
  });
  const outcome = maySendNow(parts.store, parts.time.now())
    ? await sendRoleChange(parts, { bucket, key }, true)
    : 'later';
  if (outcome === 'barred' || outcome === 'pointless') throw new Refusal('role.barred', { role });
  const words =
    outcome === 'done'
      ? t(isHeld ? `role.taken.${purpose}` : 'role.dropped', { role })
      : t(isHeld ? 'role.takenSoon' : 'role.droppedSoon', { role });
  await reply.whisper(note(words));
}
