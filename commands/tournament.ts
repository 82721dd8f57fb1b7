import { command } from '../src/discord/command.ts';
import { PACES } from '../src/discord/server-settings.ts';
import { formats } from '../src/features/tournaments/formats/index.ts';
import { tournamentOf } from '../src/features/tournaments/index.ts';
import { openTournament } from '../src/features/tournaments/open.ts';
import { connect4 } from '../src/games/connect4/index.ts';

const tournament = tournamentOf(connect4.chat.title);

export const tournamentCommand = command({
  name: 'tournament',
  description: 'command.tournament',
  games: [tournament],
  isForServers: true,
  options: {
    format: {
      type: 'choice',
      description: 'command.tournament.format',
      required: true,
      choices: formats.map(({ name }) => name),
    },
    pace: { type: 'choice', description: 'command.tournament.pace', choices: PACES },
    start: { type: 'integer', description: 'command.tournament.start', range: [1, 7 * 24 * 60] },
    length: { type: 'integer', description: 'command.tournament.length', range: [5, 240] },
  },
  run: (...args) => openTournament(tournament, ...args),
});
