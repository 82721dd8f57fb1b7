import type { OptionValues, Services } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import {
  type ServerSettings,
  settingsKey,
  settingsKind,
  settingsOf,
} from '../../discord/server-settings.ts';
import { bucketAt } from '../../play/place.ts';
import { trackServer } from '../../scheduler/jobs/servers.ts';
import { transact } from '../../store/transaction.ts';
import { ENGLISH, languages, nameOfLanguage } from '../../ui/catalogues.ts';
import { small } from '../../ui/markdown.ts';
import { note, type Screen } from '../../ui/screen.ts';
import { duration } from '../../ui/text.ts';
import { languageOf } from '../../ui/translator.ts';

interface SettingsOptions {
  readonly pace?: ServerSettings['pace'];
  readonly seconds?: number;
  readonly tournaments?: ServerSettings['organisers'];
  readonly puzzle_channel?: OptionValues['channel'];
  readonly announce?: boolean;
  readonly language?: string;
}

/** Stores any changes, and shows what is set. */
export async function answerSettings(
  interaction: Interaction,
  options: SettingsOptions,
  { store, time, turnSeconds }: Services,
): Promise<void> {
  const { place, mayManageServer, reply, serverLocale = ENGLISH } = interaction;
  const { guildId } = place;
  // A server can open a command to anyone, so the right is checked here too.
  if (!guildId || !mayManageServer) throw new Refusal('settings.notManager');
  const changes = changesFrom(options, serverLocale);
  const settings =
    Object.keys(changes).length > 0
      ? await transact(store, bucketAt(place), async (transaction) => {
          await trackServer(transaction, place, time.now());
          const { announce } = (await transaction.get(settingsKind, settingsKey(guildId))) ?? {};
          // A channel that has not had today's puzzle gets it at once.
          const hasHadIt =
            announce?.channelId === changes.announce?.channelId && !announce?.isRefused;
          const owed = changes.announce && !hasHadIt && { announcedDay: undefined };
          return transaction.amend(settingsKind, settingsKey(guildId), { ...changes, ...owed });
        })
      : await settingsOf(store, guildId);
  await reply.whisper(view(settings, turnSeconds, interaction));
}

function changesFrom(options: SettingsOptions, locale: string): ServerSettings {
  const { pace, seconds, tournaments, puzzle_channel: channel, announce, language } = options;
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
  };
}

function view(
  settings: ServerSettings,
  hostsSeconds: number,
  { ui: { t }, serverLocale }: Interaction,
): Screen {
  return note(
    t('settings.pace', { pace: t(`choice.${settings.pace ?? 'live'}`) }),
    t('settings.seconds', { time: duration(settings.turnSeconds ?? hostsSeconds) }),
    t(`settings.organisers.${settings.organisers ?? 'managers'}`),
    settings.announce
      ? t(settings.announce.isRefused ? 'settings.announceRefused' : 'settings.announcing', {
          channel: `<#${settings.announce.channelId}>`,
        })
      : t('settings.notAnnouncing'),
    t(settings.language ? 'settings.language' : 'settings.languageAuto', {
      language: nameOfLanguage(settings.language ?? languageOf(serverLocale ?? ENGLISH)),
    }),
    small(t('settings.how')),
  );
}
