import { withZone } from '../../base/calendar.ts';
import { UTC } from '../../base/zones.ts';
import type { OptionValues, Services } from '../../discord/command.ts';
import { START_DAILY } from '../../discord/daily-offer.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import {
  type ServerSettings,
  settingsKey,
  settingsKind,
  settingsOf,
} from '../../discord/server-settings.ts';
import { bucketAt } from '../../play/place.ts';
import { indexes } from '../../records/keys.ts';
import { trackServer } from '../../scheduler/jobs/servers.ts';
import { bucketOf, type Store } from '../../store/store.ts';
import { transact } from '../../store/transaction.ts';
import { ENGLISH, languages } from '../../ui/catalogues.ts';
import { TOGGLE_ROLE } from '../../ui/role-button.ts';
import { followSettings } from '../daily/plan.ts';
import { applyNamings, checkNamings, type Naming, settingsFrom } from '../roles/naming.ts';
import { PURPOSES, type Purpose } from '../roles/stored.ts';
import { toggleRole } from '../roles/toggle.ts';
import { lookAtLobbies } from '../schedules/stored.ts';
import { showSettings } from './show.ts';
import { zoneFollowers } from './zone-followers.ts';
import { readZone } from './zone-option.ts';

interface SettingsOptions extends Partial<Record<`${Purpose}_role`, OptionValues['role']>> {
  readonly pace?: ServerSettings['pace'];
  readonly seconds?: number;
  readonly tournaments?: ServerSettings['organisers'];
  readonly puzzle_channel?: OptionValues['channel'];
  readonly announce?: boolean;
  readonly hour?: number;
  readonly timezone?: string;
  readonly language?: string;
  readonly remove_role?: `${Purpose}_role`;
}

/** Stores any changes, all or none, and shows what is set. */
export async function answerSettings(
  interaction: Interaction,
  options: SettingsOptions,
  services: Services,
): Promise<void> {
  const { place, mayManageServer } = interaction;
  const { guildId } = place;
  const { store, time } = services;
  // A server can open a command to anyone, so the right is checked here too.
  if (!guildId || !mayManageServer) throw new Refusal('settings.notManager');
  const plain = changesFrom(options, interaction, time.now());
  const namings = await checkNamings(services, interaction, guildId, namingsFrom(options));
  const changes = { ...plain, ...settingsFrom(namings) };
  if (Object.keys(changes).length === 0)
    return showSettings(interaction, guildId, await settingsOf(store, guildId), services);

  const settings = await transact(store, bucketAt(place), async (transaction) => {
    const [key, now] = [settingsKey(guildId), time.now()];
    await trackServer(transaction, place, now);
    const before = (await transaction.get(settingsKind, key)) ?? {};
    const [from, to] = [before.timezone ?? UTC, changes.timezone ?? before.timezone ?? UTC];
    const keepsDay = from !== to && (await hasBegunDays(store, guildId, before));
    const changed = { ...before, ...changes, ...(keepsDay && withZone(before, to, now)) };
    const after = await followSettings(transaction, before, changed, now);
    transaction.put(settingsKind, key, after);
    await applyNamings(transaction, guildId, { before, after }, namings, now);
    if (from !== to)
      for (const follow of zoneFollowers) await follow(transaction, { guildId, from, to, now });
    if (before.eventRole !== after.eventRole) await lookAtLobbies(transaction, guildId, now);
    return after;
  });
  await showSettings(interaction, guildId, settings, services);
}

/** A server with no post and no record has no day to repeat, so it takes its zone's date at once. */
async function hasBegunDays(
  store: Store,
  guildId: string,
  { announcedDay, nextPost, zoneChange }: ServerSettings,
): Promise<boolean> {
  if (announcedDay || nextPost?.triedAt || zoneChange) return true;
  return (await store.ranked(bucketOf(guildId), indexes.records(guildId), 0, 1)).length > 0;
}

/** The buttons that change a setting or a role. They stand on other commands' messages. */
export async function onSettingsClick(
  interaction: Interaction,
  [verb, word]: readonly string[],
  services: Services,
): Promise<void> {
  if (verb === TOGGLE_ROLE) return toggleRole(interaction, word, services);
  if (verb !== START_DAILY) throw new Refusal('trouble.unknownButton');
  const { place, settings } = interaction;
  const here = { id: place.channelId, botMayPost: !place.bot };
  // An old offer does not move a post that has been set up since.
  await answerSettings(interaction, settings.announce ? {} : { puzzle_channel: here }, services);
}

function changesFrom(
  options: SettingsOptions,
  { ui, serverLocale: locale = ENGLISH }: Interaction,
  now: number,
): ServerSettings {
  const { pace, seconds, tournaments, puzzle_channel: channel, announce } = options;
  const { language, hour, timezone } = options;
  if (channel && announce === false) throw new Refusal('settings.onAndOff');
  if (announce && !channel) throw new Refusal('settings.whichChannel');
  if (channel && !channel.botMayPost)
    throw new Refusal('settings.cannotPost', { channel: `<#${channel.id}>` });
  return {
    ...(pace && { pace }),
    ...(seconds && { turnSeconds: seconds }),
    ...(tournaments && { organisers: tournaments }),
    ...(language && { language: languages.includes(language) ? language : undefined }),
    ...(channel && { announce: { channelId: channel.id, locale } }),
    ...(announce === false && { announce: undefined }),
    ...(hour !== undefined && { hour }),
    ...(timezone !== undefined && { timezone: readZone(timezone, ui, now) }),
  };
}

function namingsFrom(options: SettingsOptions): Naming[] {
  return PURPOSES.flatMap((purpose): Naming[] => {
    const role = options[`${purpose}_role`];
    const isRemoved = options.remove_role === `${purpose}_role`;
    if (role && isRemoved) throw new Refusal('role.namedAndRemoved');
    return role || isRemoved ? [{ purpose, roleId: role?.id }] : [];
  });
}
