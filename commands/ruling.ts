import { command } from '../src/discord/command.ts';
import { answerRuling, askToRule, LONGEST_REASON } from '../src/features/rulings/ask.ts';
import { DECISIONS } from '../src/features/tournaments/state.ts';

export const rulingCommand = command({
  name: 'ruling',
  description: 'command.ruling',
  isPrivate: true,
  isForServers: true,
  options: {
    decision: {
      type: 'choice',
      description: 'command.ruling.decision',
      required: true,
      choices: DECISIONS,
    },
    player: { type: 'user', description: 'command.ruling.player', required: true },
    reason: {
      type: 'text',
      description: 'command.ruling.reason',
      required: true,
      maxLength: LONGEST_REASON,
    },
    game: { type: 'integer', description: 'command.ruling.game', range: [1, 99_999] },
  },
  run: askToRule,
  onClick: answerRuling,
});
