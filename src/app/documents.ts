import { chatDisplay } from '../discord/boards/chat-display.ts';
import type { ChatGame } from '../discord/boards/chat-game.ts';
import { expireLaunch, launchKind } from '../discord/boards/launches.ts';
import type { ChatParts } from '../discord/boards/parts.ts';
import { noticeKind } from '../discord/notices/notice.ts';
import { sendNotice } from '../discord/notices/send.ts';
import { reminderKind } from '../discord/reminders/reminder.ts';
import { wakeReminder } from '../discord/reminders/send.ts';
import { settingsKind } from '../discord/server-settings.ts';
import { expireSlots, slotsKind } from '../discord/slots.ts';
import { postDaily } from '../features/daily/post.ts';
import { championsKind } from '../features/roles/champions.ts';
import { type RoleParts, sendRoleChange } from '../features/roles/send.ts';
import { roleChangeKind, sponsorKind } from '../features/roles/stored.ts';
import { draftKind, dropDraft } from '../features/rulings/draft.ts';
import { closeSeason } from '../features/seasons/close.ts';
import { keepTournaments } from '../features/seasons/keep-tournaments.ts';
import { closingKind, postClosing } from '../features/seasons/post.ts';
import { dropOldGames, sheetKind } from '../features/seasons/sheet.ts';
import { crownWinners } from '../features/tournaments/crown.ts';
import { historyKind, keepHistory } from '../games/connect4/history/stored.ts';
import { prepareInsights } from '../games/connect4/insights/prepare.ts';
import { insightsKind, practiceKind } from '../games/connect4/insights/stored.ts';
import { sendStreakReminder } from '../games/connect4/puzzle/reminder/send.ts';
import { serverStreakKind } from '../games/connect4/puzzle/results/stored.ts';
import { puzzlerKind } from '../games/connect4/puzzle/stored.ts';
import type { EngineClient } from '../games/connect4/worker/client.ts';
import { diceScoresKind, keepDiceScores } from '../games/dice/daily/stored.ts';
import { GameStore, mainGames } from '../play/game-store.ts';
import { keepRecords } from '../play/keep-records.ts';
import { liveGamesKind } from '../play/live-games.ts';
import { openGamesKind } from '../play/open-games.ts';
import type { Play } from '../play/play.ts';
import { preferencesKind } from '../play/preferences.ts';
import { reportKind } from '../play/reports.ts';
import { uniqueKeyKind } from '../play/unique-keys.ts';
import { recordKinds } from '../records/documents.ts';
import { podiumKind } from '../records/podium.ts';
import { earningsKind, seasonKind } from '../records/season-documents.ts';
import { jobKind } from '../scheduler/jobs/job.ts';
import type { JobParts } from '../scheduler/jobs/parts.ts';
import { rankAgain } from '../scheduler/jobs/rankings.ts';
import type { JobRunner } from '../scheduler/jobs/runner.ts';
import { serverKind, trackServers } from '../scheduler/jobs/servers.ts';
import { storeNoteKind } from '../scheduler/store-notes.ts';
import type { WakingKind } from '../scheduler/sweeper.ts';
import { withPage } from '../web/live/presence.ts';
import { games } from './games.ts';

export const records = recordKinds(mainGames(games));
export const gameStore = new GameStore(games, withPage(chatDisplay), [
  keepRecords(records),
  keepHistory,
  crownWinners,
  keepTournaments,
  keepDiceScores,
  trackServers,
]);

/** Every kind of stored document. Backups, forgetting, erasing and waking all work from this list. */
export const kinds: readonly WakingKind<
  ChatParts & JobParts & RoleParts & { play: Play<ChatGame>; jobs: JobRunner; engine: EngineClient }
>[] = [
  // Longer than the usual bank of time. A longer one is given back at its next move or wake.
  { ...gameStore.kind, onWake: ({ play }, due) => play.wake(due), afterOutageMs: 240_000 },
  // 40 a second, which leaves room for boards within Discord's limit of 50 requests.
  { ...reminderKind, onWake: wakeReminder, wakesPerSweep: 8 },
  { ...jobKind, onWake: ({ jobs }, due) => jobs.wake(due) },
  { ...reportKind, onWake: ({ play }, due) => play.deliverReport(due) },
  { ...noticeKind, onWake: sendNotice },
  // Its slots pace it.
  { ...settingsKind, onWake: postDaily },
  { ...draftKind, onWake: dropDraft },
  { ...launchKind, onWake: expireLaunch },
  { ...slotsKind, onWake: expireSlots },
  // Each takes five requests.
  { ...roleChangeKind, onWake: sendRoleChange, wakesPerSweep: 1 },
  sponsorKind,
  championsKind,
  preferencesKind,
  records.tally,
  { ...records.record, onWake: rankAgain },
  records.pair,
  { ...seasonKind, onWake: closeSeason },
  earningsKind,
  podiumKind,
  { ...closingKind, onWake: postClosing },
  { ...sheetKind, onWake: dropOldGames },
  historyKind,
  // A zone's reminders all come due at once, and have three hours to go out.
  { ...puzzlerKind, onWake: sendStreakReminder, wakesPerSweep: 1 },
  serverStreakKind,
  diceScoresKind,
  { ...insightsKind, onWake: prepareInsights, wakesPerSweep: 4 },
  practiceKind,
  serverKind,
  liveGamesKind,
  uniqueKeyKind,
  openGamesKind,
  storeNoteKind,
];

export function isBackedUp(key: string): boolean {
  return !kinds.some((kind) => kind.isLeftOutOfBackups && key.startsWith(`${kind.prefix}:`));
}
