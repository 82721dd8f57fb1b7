import { type GameButton, MOVE_DOWN, postsNewMessage, REMATCH } from '../ui/button-id.ts';
import { next, refuse, type Step, stale } from './game.ts';
import { type Attempt, Refusal } from './interaction.ts';
import { isOutOfReach, withMessage } from './messages/game-messages.ts';
import { onStart, showInAnswer } from './on-start.ts';
import {
  everyoneIn,
  isOlderThanMemory,
  isShared,
  linkToBoard,
  type StoredGame,
  withFreshClock,
  withHeard,
} from './stored-game.ts';

/** Acts on a click on one of a game's buttons. */
export async function onClick(
  attempt: Attempt,
  stored: StoredGame | undefined,
  button: GameButton,
): Promise<Step<StoredGame> & { readonly wasIgnored?: boolean }> {
  const { kind, words } = button;
  const { games, interaction, context, isRetry } = attempt;
  const { channelId, parentId } = interaction.place;
  // A game's own games may be played in a thread, and carry its buttons there.
  const places = postsNewMessage(button) ? [channelId] : [channelId, parentId];
  if (stored?.kind !== kind || !places.includes(stored.place.channelId)) {
    throw new Refusal('game.expired', { commands: games.commands });
  }
  if (postsNewMessage(button) && interaction.isUnseenByOthers && isShared(stored))
    return refuse('game.unseenByOthers');
  if (words[0] === REMATCH) return rematch(attempt, stored);
  const wasHeard = stored.heard.includes(interaction.id);
  if (wasHeard && !isRetry) return stale;

  const game = withClick(stored, attempt);
  let step: Step<unknown> = stale;
  if (words[0] === MOVE_DOWN) {
    const { clicked, by } = interaction;
    const isDoubleClick = !clicked?.isPrivate && clicked?.id !== game.board.message?.id;
    if (!everyoneIn(game).some(({ id }) => id === by.id))
      step = refuse('game.notAPlayer', { commands: games.commands });
    else if (!isDoubleClick) return showInAnswer(game, interaction);
  } else if (!wasHeard && !isOlderThanMemory(stored, interaction.id)) {
    const action = game.rules.parseAction(words);
    step =
      action === undefined
        ? refuse('trouble.unknownButton')
        : game.rules.step(game.state, action, context);
  }

  if (step.type === 'next')
    return {
      ...step,
      state: { ...game, state: step.state, board: { ...game.board, restores: undefined } },
    };
  if (step.type === 'stale' && words[0] !== MOVE_DOWN && !wasHeard)
    return { ...next(game), wasIgnored: true };
  // If the board is out of date, repaint it instead of replying privately.
  return step.type === 'stale' || isOutOfReach(game.board) ? next(game) : step;
}

/** What any click tells us, whatever it asks for. */
function withClick(stored: StoredGame, { interaction, context }: Attempt): StoredGame {
  const { id, token, arrivedAt, clicked, place } = interaction;
  // A clock must not run on an unseen board. A bank loses every second, so for one a doubt is enough.
  const isBank = stored.rules.clock.bankRunsSince?.(stored.state) !== undefined;
  const isUnseen = isBank ? stored.board.isBehind : isOutOfReach(stored.board);
  const game = isUnseen ? withFreshClock(stored, context.now) : stored;
  let board =
    clicked && !clicked.isPrivate ? withMessage(game.board, { id: clicked.id }) : game.board;
  if (clicked && clicked.id !== board.message?.id && place.channelId === game.place.channelId)
    board = { ...board, spareToken: { value: token, at: arrivedAt } };
  return withHeard({ ...game, board }, id);
}

async function rematch(attempt: Attempt, game: StoredGame): Promise<Step<StoredGame>> {
  const { transaction, games, interaction, context } = attempt;
  const { rules } = game;
  const first = rules.rematch?.(game.state, context) ?? refuse('trouble.unknownButton');
  if (first.type !== 'next') return first;

  // A series must not fork, so it grows at its end, past any rematches that came to nothing.
  let last = game;
  while (last.rematchId !== undefined && last.rematchId !== interaction.id) {
    const later = await games.get(transaction, last.rematchId);
    if (!later) break;
    if (later.endedAt === undefined || rules.results.scores(later.state).length > 0) {
      throw new Refusal('game.rematchExists', {}, linkToBoard(later));
    }
    last = later;
  }
  const step = await onStart(attempt, rules, first.state);
  if (step.type === 'next') games.put(transaction, { ...last, rematchId: interaction.id });
  return step;
}
