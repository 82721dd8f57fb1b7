import { RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Time } from '../../base/time.ts';
import type { Due, Store } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { faultInGiving, faultInTaking } from './faults.ts';
import { type Address, addressOf, roleChangeKind, sponsorOf } from './stored.ts';
import { type SurveyParts, surveyRoles } from './survey.ts';

/** Longer than its three rounds of requests can take. */
const BUSY_MS = 20_000;
/** The pause doubles up to the longest, so the last try comes after about a week. */
const PAUSE_MS = { first: 8000, longest: 6 * 3_600_000 } as const;
const MAX_TRIES = 40;

export interface RoleParts extends SurveyParts {
  readonly store: Store;
  readonly time: Time;
}

/** `pointless`: the member or the role is gone. `barred`: `/settings` shows why. */
type Outcome = 'done' | 'pointless' | 'barred' | 'later';

/** Makes a change that is owed, or plans its next try. Making it twice does no harm. */
export async function sendRoleChange(
  parts: RoleParts,
  { bucket, key }: Pick<Due, 'bucket' | 'key'>,
  isEarly = false,
): Promise<Outcome> {
  const { store, time } = parts;
  const address = addressOf(key);
  const claimed = await transact(store, bucket, async (transaction) => {
    const [change, now] = [await transaction.get(roleChangeKind, key), time.now()];
    if (!change || (now < change.sendAt && (change.isBusy || !isEarly))) {
      transaction.wake(key, change?.sendAt);
      return undefined;
    }
    const busy = { ...change, tries: change.tries + 1, sendAt: now + BUSY_MS, isBusy: true };
    transaction.put(roleChangeKind, key, busy);
    return { ...busy, sponsorId: await sponsorOf(transaction, address.guildId, address.roleId) };
  });
  if (!claimed) return 'later';
  const outcome = await tryChange(parts, address, claimed);
  await transact(store, bucket, async (transaction) => {
    const change = await transaction.get(roleChangeKind, key);
    // Another process has taken it over.
    if (change?.sendAt !== claimed.sendAt) return;
    const { isHeld, tries, waitsForFix } = change;
    const isReplaced = isHeld !== claimed.isHeld;
    const mayYetWork = outcome === 'later' || (outcome === 'barred' && waitsForFix);
    const pause = Math.min(PAUSE_MS.first * 2 ** (tries - 1), PAUSE_MS.longest);
    const next = { ...change, isBusy: undefined, sendAt: time.now() + (isReplaced ? 0 : pause) };
    const isOwed = isReplaced || (mayYetWork && tries < MAX_TRIES);
    transaction.put(roleChangeKind, key, isOwed ? next : undefined);
  });
  return outcome;
}

/** It looks first, which also spares the refusals that Discord holds against an address. */
async function tryChange(
  parts: RoleParts,
  { guildId, roleId, userId }: Address,
  { isHeld, sponsorId }: { isHeld: boolean; sponsorId: string | undefined },
): Promise<Outcome> {
  const survey = await surveyRoles(parts, guildId, isHeld ? [sponsorId] : []);
  if (!survey) return 'later';
  const fault = isHeld ? faultInGiving(survey, roleId, sponsorId) : faultInTaking(survey, roleId);
  if (fault) return fault === 'deleted' || fault === 'noBot' ? 'pointless' : 'barred';
  const route = Routes.guildMemberRole(guildId, userId, roleId);
  const result = await parts.api({ method: isHeld ? 'PUT' : 'DELETE', route });
  if (result.status !== 'refused') return result.status === 'ok' ? 'done' : 'later';
  return result.code === RESTJSONErrorCodes.UnknownMember ? 'pointless' : 'barred';
}
