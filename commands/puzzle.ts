import { command } from '../src/discord/command.ts';
import { expectedFor, onPuzzleClick } from '../src/games/connect4/puzzle/clicks.ts';
import { openPuzzle } from '../src/games/connect4/puzzle/open.ts';
import { THEMES } from '../src/games/connect4/puzzle/themes.ts';

export const puzzleCommand = command({
  name: 'puzzle',
  description: 'command.puzzle',
  options: {
    number: { type: 'integer', description: 'command.puzzle.number', range: [1, 99_999] },
    theme: { type: 'choice', description: 'command.puzzle.theme', choices: THEMES },
  },
  isPrivate: true,
  onClick: onPuzzleClick,
  expects: expectedFor,
  run: openPuzzle,
});
