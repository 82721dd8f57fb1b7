import { expect, test } from 'vitest';
import { withLink } from '../../src/discord/boards/links.ts';
import { viewContextOf } from '../../src/discord/boards/view-context.ts';
import { renderEdit } from '../../src/discord/render.ts';
import { gamesView } from '../../src/features/tournaments/games-view.ts';
import { tournamentOf } from '../../src/features/tournaments/index.ts';
import { begin } from '../../src/features/tournaments/lifecycle.ts';
import { playersView } from '../../src/features/tournaments/players-view.ts';
import type { Pairing, Tournament } from '../../src/features/tournaments/state.ts';
import { view } from '../../src/features/tournaments/view.ts';
import { newGame } from '../../src/play/stored-game.ts';
import { languages } from '../../src/ui/catalogues.ts';
import { text } from '../../src/ui/text.ts';
import { translatorFor } from '../../src/ui/translator.ts';
import { english } from '../support/contexts.ts';
import { textOf } from '../support/reading.ts';
import { after, LEAGUE, lobbyOf, OUTCOMES, personAt } from './run.ts';

const ID = '9'.repeat(20);
/** Escaping doubles each character. */
const NAME = '*_~`|<>['.repeat(4);

function fullest(): Tournament[] {
  const lobby = {
    ...lobbyOf('knockout', 128, NAME),
    organiser: personAt(0, NAME),
    name: '*'.repeat(50),
    hasEventRole: true,
  };
  const knockout = begin(lobby, {}, ID, 0).state;
  let finished = knockout;
  while (finished.phase === 'playing')
    finished = after(finished, finished.pairings[0] as Pairing, OUTCOMES.red);
  const busy = { hasPlayed: true, isPaused: true, points: 999, games: 999 };
  const entrants = lobby.entrants.map((entrant) => ({ ...entrant, ...busy }));
  const arena: Tournament = { ...knockout, format: 'arena', entrants };
  const ruling = {
    decision: 'award',
    to: 'red',
    by: personAt(0, NAME),
    reason: '*'.repeat(150),
  } as const;
  const ruled = (tournament: Tournament, every: number): Tournament => ({
    ...tournament,
    lastRuled: 1,
    results: finished.results.map((result, at) =>
      at % every === 0 ? { ...result, ruling } : result,
    ),
  });
  const twelve = entrants.slice(0, 12);
  const league: Tournament = { ...arena, ...LEAGUE, closesAt: 0, entrants: twelve, pairings: [] };
  let withByes = begin({ ...lobby, entrants: entrants.slice(0, 65) }, {}, ID, 0).state;
  withByes = after(withByes, withByes.pairings[0] as Pairing, OUTCOMES.red);
  return [
    ruled(finished, 1),
    ruled(finished, 200),
    ruled(withByes, 1),
    league,
    ruled(
      { ...league, phase: 'finished', podium: [0, 4, 8].map((n) => [n, n + 1, n + 2, n + 3]) },
      1,
    ),
    lobby,
    knockout,
    finished,
    arena,
    { ...arena, phase: 'finished', podium: [[...entrants.keys()]] },
  ];
}

const tournaments = fullest();

test.each(languages)(
  "with 128 long names, every screen in %s is within Discord's limits",
  (language) => {
    const rules = tournamentOf(text('tournament.name'));
    const game = newGame({ id: ID, rules, state: {}, place: { channelId: ID } });
    const ui = viewContextOf(game, { ...english, ...translatorFor(language) });
    const url = `https://discord.com/channels/${ID}/${ID}/${ID}`;
    const screens = tournaments.flatMap((tournament) => [
      view(text('tournament.name'), tournament, ui),
      ...(tournament.results.length > 0 && tournament.entrants.length === 128
        ? [withLink(gamesView(tournament, 0, true, ui), url, ui)]
        : []),
      ...[true, false].map((mayOrganise) =>
        withLink(playersView(tournament, mayOrganise ? 11 : 4, mayOrganise, ui), url, ui),
      ),
    ]);
    for (const { components, attachments = [] } of screens.map(renderEdit)) {
      const words = textOf({ content: '', components });
      expect(JSON.stringify(components).match(/"type":/g)?.length).toBeLessThanOrEqual(40);
      expect(words.length).toBeLessThanOrEqual(4000);
      expect(words).toContain('\\*\\_\\~');
      expect(words).not.toContain('*_~');
      for (const { description } of attachments)
        expect(description.length).toBeLessThanOrEqual(1024);
    }
  },
);
