import { expect, test } from 'vitest';
import { withLink } from '../../src/discord/boards/links.ts';
import { viewContextOf } from '../../src/discord/boards/view-context.ts';
import { renderEdit } from '../../src/discord/render.ts';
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
import { after, lobbyOf, OUTCOMES, personAt } from './run.ts';

const ID = '9'.repeat(20);
/** Escaping doubles each character. */
const NAME = '*_~`|<>['.repeat(4);

function fullest(): Tournament[] {
  const lobby = { ...lobbyOf('knockout', 128, NAME), organiser: personAt(0, NAME) };
  const knockout = begin(lobby, {}, ID, 0).state;
  let finished = knockout;
  while (finished.phase === 'playing')
    finished = after(finished, finished.pairings[0] as Pairing, OUTCOMES.red);
  const busy = { hasPlayed: true, isPaused: true, points: 999, games: 999 };
  const entrants = lobby.entrants.map((entrant) => ({ ...entrant, ...busy }));
  const arena: Tournament = { ...knockout, format: 'arena', entrants };
  return [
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
