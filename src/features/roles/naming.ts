// A manager names the server's roles in `/settings`.

import { type Interaction, Refusal } from '../../discord/interaction.ts';
import type { ServerSettings } from '../../discord/server-settings.ts';
import type { Transaction } from '../../store/transaction.ts';
import { mentionRole } from '../../ui/markdown.ts';
import { followChampionRole } from './champions.ts';
import { faultInGiving } from './faults.ts';
import { PURPOSES, type Purpose, sponsorKey, sponsorKind } from './stored.ts';
import { type SurveyParts, surveyRoles } from './survey.ts';

/** A role id, or none to remove it. Fours hands it out only if it has a sponsor. */
export interface Naming {
  readonly purpose: Purpose;
  readonly roleId?: string;
  readonly sponsorId?: string;
}

/** Refuses a role that Fours would never hand out. What the bot itself lacks can be mended later. */
export async function checkNamings(
  parts: SurveyParts,
  { by }: Interaction,
  guildId: string,
  namings: readonly Naming[],
): Promise<Naming[]> {
  if (namings.some(({ roleId }) => roleId === guildId)) throw new Refusal('role.everyone');
  const needsCheck = ({ purpose, roleId }: Naming): boolean => !!roleId && purpose !== 'host';
  if (!namings.some(needsCheck)) return [...namings];
  const survey = await surveyRoles(parts, guildId, [by.id]);
  if (!survey) throw new Refusal('role.unchecked');
  return namings.map((naming) => {
    const { purpose, roleId } = naming;
    if (!roleId || !needsCheck(naming)) return naming;
    const fault = faultInGiving(survey, roleId, by.id);
    if (!fault || fault === 'noPermission' || fault === 'tooHigh')
      return { ...naming, sponsorId: by.id };
    // Challenges can ping a role that members get some other way.
    if (purpose === 'challenge' && (fault === 'sponsor' || fault === 'managed')) return naming;
    const role = mentionRole(roleId);
    throw new Refusal(fault === 'sponsor' ? 'role.notYours' : `role.fault.${fault}`, { role });
  });
}

export function settingsFrom(namings: readonly Naming[]): ServerSettings {
  return Object.fromEntries(namings.map(({ purpose, roleId }) => [`${purpose}Role`, roleId]));
}

/** For the commit that stores them, after the settings are put. */
export async function applyNamings(
  transaction: Transaction,
  guildId: string,
  { before, after }: { before: ServerSettings; after: ServerSettings },
  namings: readonly Naming[],
  now: number,
): Promise<void> {
  for (const { purpose, roleId, sponsorId } of namings) {
    checkApart(after, purpose);
    const old = before[`${purpose}Role`];
    // A new use that nobody vouches for must not inherit the old one's sponsor.
    const isHandedOut = PURPOSES.some(
      (each) =>
        each !== 'host' &&
        after[`${each}Role`] === old &&
        (before[`${each}Role`] === old ||
          namings.some((other) => other.purpose === each && other.sponsorId)),
    );
    if (old && !isHandedOut) await transaction.erase(sponsorKind, sponsorKey(guildId, old));
    if (roleId && sponsorId)
      await transaction.amend(sponsorKind, sponsorKey(guildId, roleId), { userId: sponsorId });
    if (purpose === 'champion') await followChampionRole(transaction, guildId, roleId, now);
  }
}

/** Only the two that are pinged may be one role. Otherwise anyone could make themselves host or champion. */
function checkApart(settings: ServerSettings, purpose: Purpose): void {
  const roleId = settings[`${purpose}Role`];
  const uses = PURPOSES.filter((each) => settings[`${each}Role`] === roleId);
  if (roleId && uses.length > 1 && (uses.includes('host') || uses.includes('champion')))
    throw new Refusal('role.inUse', { role: mentionRole(roleId) });
}
