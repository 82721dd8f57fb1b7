import { command } from '../src/discord/command.ts';
import { tournamentOf } from '../src/features/tournaments/index.ts';
import { openTournament } from '../src/features/tournaments/open.ts';
import { PLAN_OPTIONS } from '../src/features/tournaments/plan.ts';
import { connect4 } from '../src/games/connect4/index.ts';

const tournament = tournamentOf(connect4.chat.title);

export const tournamentCommand = command({
  name: 'tournament',
  description: 'command.tournament',
  games: [tournament],
  isForServers: true,
  options: {
    ...PLAN_OPTIONS,
    start: { type: 'integer', description: 'command.tournament.start', range: [1, 7 * 24 * 60] },
  },
  run: (...args) => openTournament(tournament, ...args),
});
