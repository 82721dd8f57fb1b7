import { todayIn } from '../../base/calendar.ts';
import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { calendarOf } from '../../discord/zone.ts';
import type { Game } from '../../play/game.ts';
import { bucketAt, tallyScopeOf } from '../../play/place.ts';
import { resultsInWords } from '../../records/duel-tally.ts';
import { ratingAt } from '../../records/idle.ts';
import { keys } from '../../records/keys.ts';
import { gamesToSettle, isProvisional } from '../../records/rating.ts';
import { RecordKeeper } from '../../records/record-keeper.ts';
import type { Counts } from '../../records/results.ts';
import type { DuelRecord, PlayerRecord } from '../../records/schemas.ts';
import type { StatsSection } from '../../records/stats-section.ts';
import { Transaction } from '../../store/transaction.ts';
import { lines, small } from '../../ui/markdown.ts';
import { nameOf, type Person, showName } from '../../ui/person.ts';
import { accents, type Block } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';

export async function showStats(
  { by, place, reply, publicUi: ui }: Interaction,
  player: Person,
  sections: readonly StatsSection[],
  { store, games, records, applicationId, time }: Services,
): Promise<void> {
  const now = time.now();
  const today = todayIn(await calendarOf(store, { place, by: player }), now);
  const where = tallyScopeOf(place);
  const pairKey = ({ kind }: Game): string => keys.pair(where.scope, kind, [player.id, by.id]);
  const reads = new Transaction(store, bucketAt(place));
  await reads.load([
    keys.record(where.scope, player.id),
    ...games.main.map(pairKey),
    ...sections.map((section) => section.keyOf(where.scope, player.id)),
  ]);
  const record = await new RecordKeeper(records, reads, where).recordOf(player);

  const blocks: Block[] = [];
  const addSectionsAfter = async (gameKind?: string): Promise<void> => {
    for (const section of sections.filter(({ after }) => after === gameKind)) {
      const value = await reads.get(section.kind, section.keyOf(where.scope, player.id));
      if (value) blocks.push(...section.view(value, ui, now, player.id, today));
    }
  };
  for (const game of games.main) {
    const pair = await reads.get(records.pair, pairKey(game));
    const versus = pair && versusLine(pair.results, player, by, ui);
    blocks.push(...totalsIn(game, record, versus, now, ui));
    await addSectionsAfter(game.kind);
  }
  await addSectionsAfter(undefined);

  if (blocks.length === 0) {
    const isBot = player.id === applicationId;
    blocks.push(isBot ? ui.t('stats.ofTheBot') : ui.t('stats.none', { commands: games.commands }));
  }
  await reply.post({ accent: accents.live, blocks: [`## ${showName(player.name)}`, ...blocks] });
}

function totalsIn(
  { kind, results }: Game,
  record: PlayerRecord,
  versus: string | undefined,
  now: number,
  ui: Ui,
): string[] {
  return results.tallies.flatMap((tally, index) => {
    const counts = record.counts[tally.name];
    if (!counts) return [];
    const score = record.best[tally.name];
    const duels = index === 0 ? record.duels[kind] : undefined;
    return lines(
      `### ${ui.t(tally.title)}`,
      ui.say(tally.standing(counts)),
      ...(tally.details?.(counts, ui) ?? []),
      score !== undefined && ui.t('stats.bestGame', { score }),
      duels && lines(ratingLine(duels, now, ui), streakLine(duels, ui), versus),
    );
  });
}

function versusLine(together: Counts, player: Person, viewer: Person, { t }: Ui): string {
  const { [player.id]: wins = 0, [viewer.id]: losses = 0, ties = 0 } = together;
  const results = resultsInWords({ wins, losses, ties });
  return t('stats.against', { player: nameOf(viewer), results });
}

function ratingLine(duels: DuelRecord, now: number, { t }: Ui): string {
  const rating = ratingAt(duels, now);
  if (!rating) return t('stats.ratingNone');
  const rounded = Math.round(rating.rating);
  if (!isProvisional(rating)) return t('stats.rating', { rating: rounded });
  return lines(
    t('stats.ratingProvisional', { rating: rounded }),
    small(t('stats.gamesToSettle', { n: gamesToSettle(rating, true) })),
  );
}

function streakLine({ streak: n, bestStreak }: DuelRecord, { t }: Ui): string {
  const streak =
    n === 0
      ? t('stats.streakNone')
      : t(n > 0 ? 'stats.streakWins' : 'stats.streakLosses', { n: Math.abs(n) });
  return bestStreak > 0 ? t('stats.bestStreak', { streak, n: bestStreak }) : streak;
}
