import { historyKind, keepHistory } from '../games/connect4/history/record.ts';
import { puzzlerKind } from '../games/connect4/puzzle/record.ts';
import { jobKind } from '../jobs/job.ts';
import { rankAgain } from '../jobs/rankings.ts';
import type { JobParts, JobRunner } from '../jobs/runner.ts';
import { serverKind, trackServers } from '../jobs/servers.ts';
import { storeNoteKind } from '../jobs/store-notes.ts';
import type { WakingKind } from '../jobs/sweeper.ts';
import { GameStore } from '../play/game-store.ts';
import { keepRecords } from '../play/keep-records.ts';
import { sendNotice } from '../play/messages/send-notice.ts';
import { noticeKind } from '../play/notices.ts';
import type { Play, PlayParts } from '../play/play.ts';
import { preferencesKind } from '../play/preferences.ts';
import { reminderKind } from '../play/reminders/reminder.ts';
import { wakeReminder } from '../play/reminders/send.ts';
import { reportKind } from '../play/reports.ts';
import { seatsKind } from '../play/seats.ts';
import { settingsKind } from '../play/server-settings.ts';
import { uniqueKeyKind } from '../play/unique-keys.ts';
import { recordKinds } from '../records/documents.ts';
import { announcePuzzle } from './announce-puzzle.ts';
import { games } from './games.ts';

export const records = recordKinds(games);
export const gameStore = new GameStore(games, [keepRecords(records), keepHistory, trackServers]);

/** Every kind of stored document. Backups, forgetting, erasing and waking all work from this list. */
export const kinds: readonly WakingKind<PlayParts & JobParts & { play: Play; jobs: JobRunner }>[] =
  [
    // Longer than any bank of time.
    { ...gameStore.kind, onWake: ({ play }, due) => play.wake(due), afterOutageMs: 240_000 },
    // 40 a second, which leaves room for boards within Discord's limit of 50 requests.
    { ...reminderKind, onWake: wakeReminder, wakesPerSweep: 8 },
    { ...jobKind, onWake: ({ jobs }, due) => jobs.wake(due) },
    { ...reportKind, onWake: ({ play }, due) => play.deliverReport(due) },
    { ...noticeKind, onWake: sendNotice },
    { ...settingsKind, onWake: announcePuzzle, wakesPerSweep: 2 },
    preferencesKind,
    records.tally,
    { ...records.record, onWake: rankAgain },
    records.pair,
    historyKind,
    puzzlerKind,
    serverKind,
    seatsKind,
    uniqueKeyKind,
    storeNoteKind,
  ];

export function isBackedUp(key: string): boolean {
  return !kinds.some((kind) => kind.isLeftOutOfBackups && key.startsWith(`${kind.prefix}:`));
}
