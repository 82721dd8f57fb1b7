import { analyseCommand } from './analyse.ts';
import { forgetMeCommand } from './forget-me.ts';
import { gamesCommand } from './games.ts';
import { helpCommand } from './help.ts';
import { leaderboardCommand } from './leaderboard.ts';
import { preferencesCommand } from './preferences.ts';
import { puzzleCommand } from './puzzle.ts';
import { resetCommand } from './reset.ts';
import { rulingCommand } from './ruling.ts';
import { settingsCommand } from './settings.ts';
import { statsCommand } from './stats.ts';
import { tallyCommand } from './tally.ts';

/** The commands that start no game. Those that do are listed in src/app/games.ts. */
export const otherCommands = [
  puzzleCommand,
  analyseCommand,
  gamesCommand,
  tallyCommand,
  statsCommand,
  leaderboardCommand,
  helpCommand,
  preferencesCommand,
  rulingCommand,
  settingsCommand,
  resetCommand,
  forgetMeCommand,
];
