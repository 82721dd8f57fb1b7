import { text } from '../../ui/text.ts';
import { twoPlayerGame } from '../two-player/index.ts';
import { sprites } from './sprites.ts';
import { checkMatch, connect4BoardGame } from './state.ts';
import { parseAction, step, thinksAt } from './step.ts';
import { computerTally } from './tally.ts';
import { view } from './view.ts';

export const connect4 = twoPlayerGame({
  ...connect4BoardGame,
  brief: text('connect4.brief'),
  help: text('connect4.help'),
  sprites,
  computerTally,
  checkMatch,
  parseAction,
  step,
  view,
  thinksAt,
});
