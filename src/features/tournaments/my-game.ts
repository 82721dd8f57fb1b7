import { type Context, refuse, type Step, type ViewContext } from '../../play/game.ts';
import { lines, link } from '../../ui/markdown.ts';
import { accents, type Block } from '../../ui/screen.ts';
import type { MessageKey } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { gameOwed, inviteOf } from './formats/league.ts';
import { stillIn } from './lifecycle.ts';
import { opponentIn, seats } from './results.ts';
import { seedOf, type Tournament } from './state.ts';
import { nameAt } from './words.ts';

/** Leads a player to their boards, or says what they wait for. In a league they start games here. */
export function myGame(tournament: Tournament, { by, now }: Context): Step<Tournament> {
  if (!stillIn(tournament).some(({ id }) => id === by.id)) return refuse('tournament.notPlaying');
  const seed = seedOf(tournament, by.id);
  const inHand = tournament.pairings.filter((pairing) => seats(pairing, seed));
  return {
    type: 'private',
    linksTo: inHand.map(({ number }) => number),
    view(ui, links) {
      const boards = inHand.map((pairing) => {
        const [url, opponent] = [
          links?.get(pairing.number),
          nameAt(tournament, opponentIn(pairing, seed)),
        ];
        return url
          ? ui.t('tournament.mine.playing', { opponent, link: link(ui.t('link.goTo'), url) })
          : ui.t('tournament.mine.coming', { opponent });
      });
      const blocks = [lines(...boards), ...toArrange(tournament, seed, now, ui)];
      const isWaiting = blocks.every((block) => block === '');
      return {
        accent: accents.live,
        blocks: isWaiting ? [ui.t(whyWaiting(tournament, seed))] : blocks,
      };
    },
  };
}

function whyWaiting(tournament: Tournament, seed: number): MessageKey {
  const { phase, entrants } = tournament;
  const hasNoMore =
    phase === 'closing' || (phase === 'playing' && formatOf(tournament).isSelfPaced);
  if (hasNoMore) return 'tournament.notPlaying';
  return entrants[seed]?.isPaused ? 'tournament.paused' : 'tournament.mine.waiting';
}

function toArrange(tournament: Tournament, seed: number, now: number, ui: ViewContext): Block[] {
  if (!formatOf(tournament).isSelfPaced || tournament.phase !== 'playing') return [];
  const owed = [...tournament.entrants.keys()].filter((other) => gameOwed(tournament, seed, other));
  const rows = owed.map((other): Block => {
    const player = nameAt(tournament, other);
    const isReady = now < (inviteOf(tournament, other, seed)?.until ?? 0);
    return {
      text: isReady ? ui.t('league.isReady', { player }) : ui.say(player),
      button: {
        id: ui.buttonId('play', other),
        label: ui.t('tournament.button.play'),
        style: isReady ? 'success' : 'secondary',
      },
    };
  });
  return rows.length > 0 ? [ui.t('league.toPlay'), ...rows] : [];
}
