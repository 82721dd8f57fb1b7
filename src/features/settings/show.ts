import { hourInWords, UTC } from '../../base/zones.ts';
import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { inviteWithRolesLink } from '../../discord/registration.ts';
import type { ServerSettings } from '../../discord/server-settings.ts';
import { ENGLISH, nameOfLanguage } from '../../ui/catalogues.ts';
import { mentionRole, small } from '../../ui/markdown.ts';
import type { Screen } from '../../ui/screen.ts';
import { duration, listed, type Text, type Translator } from '../../ui/text.ts';
import { languageOf } from '../../ui/translator.ts';
import { type NamedRole, reportRoles } from '../roles/report.ts';
import { PURPOSES } from '../roles/stored.ts';
import { scheduleFaults } from '../schedules/faults.ts';
import { zoneLine } from './zone-option.ts';

/** All that `/settings` tells. */
interface Overview {
  readonly settings: ServerSettings;
  readonly roles: readonly NamedRole[];
  /** The daily's channel is deleted, or hidden from the bot. */
  readonly isChannelLost: boolean;
  /** What else is wrong, each with its fix. */
  readonly faults?: readonly Text[];
  readonly hostsSeconds: number;
  readonly serverLocale?: string;
  readonly rolesLink: string;
  readonly now: number;
}

/** It asks Discord about the channel and the roles, so that a fault shows before it matters. */
export async function showSettings(
  { reply, ui, serverLocale }: Interaction,
  guildId: string,
  settings: ServerSettings,
  services: Services,
): Promise<void> {
  const { messages, applicationId, turnSeconds, time } = services;
  const [roles, hasAccess, faults] = await Promise.all([
    reportRoles(services, guildId, settings),
    settings.announce && messages.hasAccess(settings.announce.channelId),
    scheduleFaults(services, guildId),
  ]);
  const overview = {
    settings,
    roles,
    isChannelLost: hasAccess === false,
    faults,
    hostsSeconds: turnSeconds,
    serverLocale,
    rolesLink: inviteWithRolesLink(applicationId, guildId),
    now: time.now(),
  };
  await reply.whisper(settingsView(overview, ui));
}

function settingsView(overview: Overview, ui: Translator): Screen {
  const { settings, roles, hostsSeconds, serverLocale = ENGLISH, rolesLink, now } = overview;
  const { t } = ui;
  // Roles that lack the same thing say so once.
  const warnings = new Set(
    roles.flatMap(({ roleId, faults = [] }) =>
      faults.map((fault) => `⚠️ ${t(`role.fault.${fault}`, { role: mentionRole(roleId) })}`),
    ),
  );
  const needsLink = roles.some(
    ({ faults = [] }) => faults.includes('noPermission') || faults.includes('noBot'),
  );
  const unset = unsetOptions(overview).map((option) => `\`${option}\``);
  const text = [
    t('settings.pace', { pace: t(`choice.${settings.pace ?? 'live'}`) }),
    t('settings.seconds', { time: duration(settings.turnSeconds ?? hostsSeconds) }),
    t(`settings.organisers.${settings.organisers ?? 'managers'}`),
    dailyLine(overview, ui),
    zoneLine(settings.timezone ?? UTC, ui, now),
    t(settings.language ? 'settings.language' : 'settings.languageAuto', {
      language: nameOfLanguage(settings.language ?? languageOf(serverLocale)),
    }),
    ...roles.map(({ purpose, roleId }) => t(`role.line.${purpose}`, { role: mentionRole(roleId) })),
    ...warnings,
    ...(overview.faults ?? []).map((fault) => `⚠️ ${ui.say(fault)}`),
    ...(roles.some(({ faults }) => !faults) ? [`⚠️ ${t('role.unsurveyed')}`] : []),
    small(t('settings.how')),
    ...(unset.length > 0 ? [small(t('settings.unset', { options: listed(unset, 'commas') }))] : []),
    small(t('tournament.weeklyHint')),
  ].join('\n');
  // Rich, since every fault at once could outgrow a plain message.
  return {
    blocks: [text, needsLink ? [{ url: rolesLink, label: t('role.allow') }] : []],
    layout: 'rich',
  };
}

/** What a club is made of. A new manager could not tell otherwise that these exist. */
function unsetOptions({ settings, roles }: Overview): string[] {
  const options = {
    timezone: settings.timezone,
    puzzle_channel: settings.announce,
    hour: settings.hour,
  };
  const unnamed = PURPOSES.filter((purpose) => !roles.some((role) => role.purpose === purpose));
  return [
    ...Object.entries(options).flatMap(([name, value]) => (value === undefined ? name : [])),
    ...unnamed.map((purpose) => `${purpose}_role`),
  ];
}

function dailyLine({ settings, isChannelLost }: Overview, { t, language }: Translator): string {
  const { announce, hour = 0 } = settings;
  if (!announce) return t('settings.notAnnouncing');
  const channel = `<#${announce.channelId}>`;
  if (isChannelLost) return t('settings.announceLost', { channel });
  if (announce.isRefused) return t('settings.announceRefused', { channel });
  return t('settings.announcing', { channel, time: hourInWords(hour, language) });
}
