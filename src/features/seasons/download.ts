import { dateOf, dayIn, UTC } from '../../base/zones.ts';
import type { Services } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import { keys } from '../../records/keys.ts';
import { isMonth } from '../../records/months.ts';
import { podiumKind } from '../../records/podium.ts';
import { bucketOf } from '../../store/store.ts';
import { Transaction } from '../../store/transaction.ts';
import { small } from '../../ui/markdown.ts';
import type { Block, Screen } from '../../ui/screen.ts';
import type { Translator } from '../../ui/text.ts';
import { type Cell, csvOf } from './csv.ts';
import { gameRows, seasonRows, standingRows } from './files.ts';
import { finishedTournamentIn } from './keep-tournaments.ts';
import { type Sheet, sheetKey, sheetKind, sheetOf } from './sheet.ts';
import { readTable, withPodium } from './table.ts';

/** `of` is a month, or a tournament's id. */
export async function download(
  { place: { guildId }, settings, reply, ui }: Interaction,
  of: string,
  services: Services,
): Promise<void> {
  if (!guildId) throw new Refusal('download.gone');
  if (isMonth(of)) return reply.whisper(await seasonFile(guildId, of, ui, services));
  const sheet = await readSheet(guildId, of, services);
  if (!sheet) throw new Refusal('download.gone');
  const date = dateOf(dayIn(settings.timezone ?? UTC, sheet.endedAt)).toString();
  return reply.whisper(tournamentFiles(sheet, date, ui));
}

async function seasonFile(
  guildId: string,
  month: string,
  ui: Translator,
  { store }: Services,
): Promise<Screen> {
  const reads = new Transaction(store, bucketOf(guildId));
  const podium = await reads.get(podiumKind, keys.podium(guildId, month));
  const rows = withPodium(await readTable(store, guildId, month), podium?.steps ?? []);
  if (rows.length === 0) throw new Refusal('download.gone');
  return { blocks: [file(`season-${month}`, seasonRows(rows, ui), ui)] };
}

/** A tournament in which nobody played has no sheet, and gives what it has while it lasts. */
async function readSheet(
  guildId: string,
  id: string,
  { store, games }: Services,
): Promise<Sheet | undefined> {
  const reads = new Transaction(store, bucketOf(guildId));
  const sheet = await reads.get(sheetKind, sheetKey(guildId, id));
  if (sheet) return sheet;
  const game = await games.get(reads, id);
  const tournament = game?.place.guildId === guildId && finishedTournamentIn(game);
  return tournament ? sheetOf(tournament, game.endedAt ?? 0) : undefined;
}

export function tournamentFiles(sheet: Sheet, date: string, ui: Translator): Screen {
  return {
    blocks: [
      file(`standings-${date}`, standingRows(sheet, ui), ui),
      sheet.games
        ? file(`games-${date}`, gameRows(sheet, ui), ui)
        : small(ui.t('download.gamesGone')),
    ],
  };
}

function file(name: string, rows: Cell[][], { t, language }: Translator): Block {
  const fileName = `${name}.csv`;
  const fallback = t('download.refused', { file: `\`${fileName}\`` });
  return { fileName, data: csvOf(rows, language), isDownload: true, fallback };
}
