import { command } from '../src/discord/command.ts';
import {
  expectedFor,
  onAnalysisClick,
  openAnalysis,
} from '../src/games/connect4/analysis/clicks.ts';

export const analyseCommand = command({
  name: 'analyse',
  description: 'command.analyse',
  isPrivate: true,
  options: { moves: { type: 'text', description: 'command.analyse.moves' } },
  onClick: onAnalysisClick,
  expects: expectedFor,
  run: (interaction, { moves = '' }, services) => openAnalysis(interaction, moves, services),
});
