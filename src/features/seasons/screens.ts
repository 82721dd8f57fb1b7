import { UTC } from '../../base/zones.ts';
import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { indexes, keys, rankings } from '../../records/keys.ts';
import type { Leaderboard } from '../../records/leaderboard.ts';
import { endOfMonth } from '../../records/months.ts';
import { podiumKind } from '../../records/podium.ts';
import { downloadButton } from '../../records/season-buttons.ts';
import { earningsKind } from '../../records/season-documents.ts';
import { currentMonth } from '../../records/season-points.ts';
import { type Earnings, pointsOf } from '../../records/season-rule.ts';
import { bucketOf, type Store } from '../../store/store.ts';
import { Transaction, transact } from '../../store/transaction.ts';
import { countdown, lines, small } from '../../ui/markdown.ts';
import type { Button, Screen } from '../../ui/screen.ts';
import { type Translator, text } from '../../ui/text.ts';
import { leaderboardPage } from '../standings/leaderboard.ts';
import { hallView, PODIUMS_A_PAGE, SEASON, seasonTitle } from './view.ts';

/** Whether anyone here has ever earned points. */
export async function hasSeasons(store: Store, guildId: string): Promise<boolean> {
  return (await store.ranked(bucketOf(guildId), indexes.seasons(guildId), 0, 1)).length > 0;
}

export async function seasonScreen(
  interaction: Interaction,
  guildId: string,
  page: number,
  tabs: Button[],
  services: Services,
): Promise<Screen> {
  const { store, time } = services;
  const { settings, publicUi: ui } = interaction;
  const [bucket, zone] = [bucketOf(guildId), settings.timezone ?? UTC];
  const month = await currentMonth(new Transaction(store, bucket), guildId, zone, time.now());
  const board: Leaderboard<Earnings> = {
    name: SEASON,
    ranking: rankings.season(guildId, month),
    title: seasonTitle(month, ui),
    kind: earningsKind,
    keyOf: (scope, userId) => keys.earnings(scope, month, userId),
    scoreInWords: (earnings) => text('season.points', { points: pointsOf(earnings).total }),
    noPlace: (player) => text('season.noPlace', { player }),
  };
  const ends = ui.t('season.ends', { when: countdown(endOfMonth(zone, month)) });
  return leaderboardPage(interaction, board, page, services, (hasPlayers) => ({
    notes: lines(small(ends), small(ui.t('season.rule'))),
    buttons: hasPlayers ? [...tabs, downloadButton(month, ui)] : tabs,
  }));
}

/** Newest first. Any page beyond the end gives the last. */
export async function hallScreen(
  guildId: string,
  wantedPage: number,
  ui: Translator,
  tabs: Button[],
  { store, log }: Services,
): Promise<Screen> {
  const [bucket, hall] = [bucketOf(guildId), rankings.hall(guildId)];
  const { size } = await store.placeOf(bucket, hall, '');
  const pages = Math.max(1, Math.ceil(size / PODIUMS_A_PAGE));
  const page = Math.min(wantedPage, pages);
  const listed = await store.ranked(bucket, hall, (page - 1) * PODIUMS_A_PAGE, PODIUMS_A_PAGE);
  const found = await transact(store, bucket, (reads) => reads.getAll(podiumKind, listed), log);
  return hallView({ podiums: found.flatMap((podium) => podium ?? []), page, pages }, ui, tabs);
}
