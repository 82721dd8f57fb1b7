import { lines, small } from '../../ui/markdown.ts';
import type { Ui } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { depthOf } from './formats/knockout.ts';
import { scoreInWords } from './marks.ts';
import { legsOf, pointsOver } from './meetings.ts';
import type { Tournament } from './state.ts';
import { seeded, some } from './words.ts';

/** More would push the buttons off a phone. */
const PAIRINGS_SHOWN = 10;
const BYES_SHOWN = 8;
const LAST_ROUNDS = ['final', 'semiFinals', 'quarterFinals'] as const;

type Bracket = readonly (number | undefined)[];

/** Two players who meet in a knockout: how they stand, or what settled it. */
export function pairingRow(tournament: Tournament, slot: number, seeds: number[], ui: Ui): string {
  const { winner = Math.min(...seeds), how } = tournament.slots[slot] ?? {};
  const other = seeds.find((seed) => seed !== winner) ?? winner;
  const legs = legsOf(tournament, winner, other);
  const score = scoreInWords(pointsOver(legs, winner), pointsOver(legs, other));
  const [first, second] = [seeded(tournament, winner, ui), seeded(tournament, other, ui)];
  if (!tournament.slots[slot]) {
    const players = ui.t('match.versus', { red: first, black: second });
    return legs.length > 0 ? `${players} · ${score}` : players;
  }
  // An earlier release did not note how.
  const way = how === undefined || how === 'bye' ? 'unknown' : how;
  return ui.t(`tournament.settled.${way}`, { winner: first, loser: second, score });
}

/** A knockout in words, the latest round first. The picture has only seeds. */
export function roundsInWords(tournament: Tournament, bracket: Bracket, ui: Ui): string {
  const { t } = ui;
  const { entrants } = tournament;
  const rounds: { slot: number; seeds: number[] }[][] = [];
  const byes: number[] = [];
  for (let slot = 1; slot < bracket.length / 2; slot++) {
    const seeds = [bracket[2 * slot], bracket[2 * slot + 1]].filter((seed) => seed !== undefined);
    if (seeds.length < 2) continue;
    if (Math.max(...seeds) >= entrants.length) byes.push(Math.min(...seeds));
    else rounds[depthOf(slot)] = [...(rounds[depthOf(slot)] ?? []), { slot, seeds }];
  }
  let room = PAIRINGS_SHOWN;
  const shown = rounds.flatMap((pairings, depth) => {
    const best = pairings.toSorted((a, b) => Math.min(...a.seeds) - Math.min(...b.seeds));
    const rows = best
      .slice(0, Math.max(0, room))
      .map(({ slot, seeds }) => pairingRow(tournament, slot, seeds, ui));
    room -= pairings.length;
    const n = formatOf(tournament).roundOf?.(tournament, { slot: 2 ** depth }) ?? 1;
    const name = t(`tournament.round.${LAST_ROUNDS[depth] ?? 'numbered'}`, { n });
    return rows.length > 0 ? [`**${name}**`, ...rows] : [];
  });
  const names = byes.toSorted((a, b) => a - b).map((seed) => seeded(tournament, seed, ui));
  return lines(
    ...shown,
    room < 0 && small(t('tournament.moreGames', { n: -room })),
    byes.length > 0 && t('tournament.byes', { n: byes.length, players: some(names, BYES_SHOWN) }),
  );
}
