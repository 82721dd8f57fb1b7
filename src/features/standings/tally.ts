import type { Services } from '../../discord/command.ts';
import type { Interaction } from '../../discord/interaction.ts';
import { tallyScopeOf } from '../../play/place.ts';
import { keys, rankings } from '../../records/keys.ts';
import {
  PAGE_SIZE,
  type Ranked,
  type RankingPage,
  readRankingPage,
} from '../../records/ranking-page.ts';
import type { Tally } from '../../records/results.ts';
import type { Standing } from '../../records/schemas.ts';
import { lines } from '../../ui/markdown.ts';
import { showName } from '../../ui/person.ts';
import { accents, MAX_TEXT } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';

export async function showTally(interaction: Interaction, services: Services): Promise<void> {
  const { place, by, reply, publicUi } = interaction;
  const { t } = publicUi;
  const { main, commands } = services.games;
  const where = tallyScopeOf(place);
  const tables = await Promise.all(
    main
      .flatMap(({ results }) => results.tallies)
      .map(async (tally) => ({
        tally,
        page: await readRankingPage(services, {
          scope: where.scope,
          ranking: rankings.standings(where.channelId, tally.name),
          kind: services.records.tally,
          keyOf: (userId) => keys.tally(where, tally.name, userId),
          page: 1,
          viewerId: by.id,
        }),
      })),
  );
  const channel = `<#${where.channelId}>`;
  const title = `## ${place.guildId ? t('tally.title', { channel }) : t('tally.titleInDm')}`;
  const sectionsOf = (rows: number): string[] =>
    tables.map(({ tally, page }) => section(tally, page, rows, publicUi));
  // Long names leave room for fewer rows.
  let rows = PAGE_SIZE;
  while (title.length + sectionsOf(rows).join('').length > MAX_TEXT) rows--;
  const sections = sectionsOf(rows);
  await reply.post({
    accent: accents.live,
    blocks: [title, ...(sections.some(Boolean) ? sections : [t('tally.none', { commands })])],
  });
}

function section(tally: Tally, page: RankingPage<Standing>, rows: number, { t }: Ui): string {
  const { viewer } = page;
  const leaders = page.leaders.slice(0, rows);
  if (leaders.length === 0) return '';
  // Not a markdown list, which could not give two players one place.
  const row = ({ place, value: { name, counts } }: Ranked<Standing>): string =>
    `\`#${place}\` ${t('tally.row', { player: showName(name), score: tally.standing(counts) })}`;
  const isFurtherDown = viewer && leaders.every(({ value }) => value !== viewer.value);
  return lines(
    `### ${t(tally.title)}`,
    ...leaders.map(row),
    isFurtherDown && t('tally.furtherDown', { row: row(viewer) }),
  );
}
