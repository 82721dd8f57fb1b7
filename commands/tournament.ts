import { command } from '../src/discord/command.ts';
import { answerExpected, onScheduleClick } from '../src/features/schedules/clicks.ts';
import { answerTournament, TIME_OPTIONS } from '../src/features/schedules/command.ts';
import type { ScheduleServices } from '../src/features/schedules/timetable.ts';
import { tournamentOf } from '../src/features/tournaments/index.ts';
import { PLAN_OPTIONS } from '../src/features/tournaments/plan.ts';
import { connect4 } from '../src/games/connect4/index.ts';

const tournament = tournamentOf(connect4.chat.title);
const { format, name, ...rules } = PLAN_OPTIONS;
const { at, repeat, ...otherTimes } = TIME_OPTIONS;

export const tournamentCommand = command({
  name: 'tournament',
  description: 'command.tournament',
  games: [tournament],
  isForServers: true,
  // A phone shows only the first few. With none at all, the command lists the schedules.
  options: { format: { ...format, required: false }, name, at, repeat, ...rules, ...otherTimes },
  run: (interaction, options, services: ScheduleServices) =>
    answerTournament(tournament, interaction, options, services),
  onClick: onScheduleClick,
  expects: answerExpected,
});
