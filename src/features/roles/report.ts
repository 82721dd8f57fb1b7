import type { ServerSettings } from '../../discord/server-settings.ts';
import { bucketOf, type Store } from '../../store/store.ts';
import { Transaction } from '../../store/transaction.ts';
import { type Fault, faultInFinding, faultInGiving, faultInPinging } from './faults.ts';
import { PURPOSES, type Purpose, sponsorOf } from './stored.ts';
import { type SurveyParts, surveyRoles } from './survey.ts';

export interface NamedRole {
  readonly purpose: Purpose;
  readonly roleId: string;
  /** Undefined if Discord did not say. */
  readonly faults?: readonly Fault[];
}

/** The roles that a server has named, and what is wrong with each. */
export async function reportRoles(
  parts: SurveyParts & { readonly store: Store },
  guildId: string,
  settings: ServerSettings,
): Promise<NamedRole[]> {
  const reads = new Transaction(parts.store, bucketOf(guildId));
  const named = [];
  for (const purpose of PURPOSES) {
    const roleId = settings[`${purpose}Role`];
    if (roleId) named.push({ purpose, roleId, sponsorId: await sponsorOf(reads, guildId, roleId) });
  }
  const sponsors = named.map(({ sponsorId }) => sponsorId);
  const survey = named.length > 0 ? await surveyRoles(parts, guildId, sponsors) : undefined;
  return named.map(({ purpose, roleId, sponsorId }) => {
    if (!survey) return { purpose, roleId };
    const faults = [
      purpose === 'host'
        ? faultInFinding(survey, roleId)
        : faultInGiving(survey, roleId, sponsorId),
      purpose === 'event' || purpose === 'challenge' ? faultInPinging(survey, roleId) : undefined,
    ];
    return { purpose, roleId, faults: faults.filter((fault) => fault !== undefined) };
  });
}
