import type { GameButton } from '../games/button-id.ts';
import { MOVE_DOWN, REMATCH } from '../games/button-id.ts';
import { note } from '../games/screen.ts';
import { withMessage } from './board.ts';
import { canvasFor } from './canvas.ts';
import { checkClock } from './deadline.ts';
import { type Answer, type Attempt, type Decision, ignore, whisperAbout } from './decision.ts';
import { movedNotice, NOTICES, Refusal, withLink } from './notices.ts';
import { save } from './save.ts';
import { decideStart, postAnew } from './start.ts';
import {
  getTable,
  isOlderThanMemory,
  linkToBoard,
  putTable,
  type Table,
  withHeard,
} from './table.ts';

/** Acts on a click on one of a game's buttons. */
export async function decidePress(attempt: Attempt, button: GameButton): Promise<Decision> {
  const { transaction, interaction, context } = attempt;
  const stored = await getTable(transaction, button.gameId);
  if (stored?.game.kind !== button.kind || stored.place.channelId !== interaction.place.channelId) {
    throw new Refusal(NOTICES.expiredGame);
  }
  const { clicked } = interaction;
  const isOnPublicMessage = clicked && !clicked.isPrivate;
  const table = isOnPublicMessage
    ? { ...stored, board: withMessage(stored.board, { id: clicked.id }) }
    : stored;
  if (button.words[0] === REMATCH) return rematch(attempt, stored);

  const wasHeard = table.heard.includes(interaction.id);
  if (wasHeard && !attempt.isUnsure) return ignore;
  if (button.words[0] === MOVE_DOWN) return moveDown(attempt, stored, table);
  if (wasHeard || isOlderThanMemory(table, interaction.id)) return show(attempt, stored, table);

  const { game } = table;
  const state = await checkClock(table, attempt.uptime, interaction.arrivedAt, context.now);
  const ranOut = state !== table.state && game.deadline(state) === undefined;
  if (ranOut) return show(attempt, stored, { ...table, state });

  const reaction = game.press(state, button.words, context, canvasFor(table, attempt.draw));
  switch (reaction.type) {
    case 'next':
      return show(attempt, stored, { ...table, state: reaction.state });
    case 'stale':
      return show(attempt, stored, { ...table, state });
    case 'aside':
      // A refusal would make no sense beside a board that is out of date.
      if (table.board.isBehind && isOnPublicMessage)
        return show(attempt, stored, { ...table, state });
      return whisperAbout(table, reaction.screen);
    case 'unknown':
      return whisperAbout(table, note(NOTICES.unknownButton));
  }
}

async function show(attempt: Attempt, before: Table, table: Table): Promise<Decision> {
  const { transaction, interaction, context } = attempt;
  const saved = await save(transaction, before, withHeard(table, interaction.id), context.now);
  return { type: 'paint', table: saved, answer: answerFor(attempt, saved) };
}

function answerFor({ interaction: { clicked } }: Attempt, table: Table): Answer {
  if (clicked?.id === table.board.message?.id) return { via: 'update' };
  const link = linkToBoard(table);
  const status = table.endedAt === undefined ? 'The game goes on.' : 'The game is over.';
  const screen = clicked?.isPrivate
    ? withLink(note(status), link)
    : movedNotice(table.game.title, link);
  // Rich, because the clicked message may be, and then it can never be plain again.
  return { via: 'elsewhere', screen: { ...screen, layout: 'rich' } };
}

function moveDown(attempt: Attempt, before: Table, table: Table): Promise<Decision> | Decision {
  const { by, clicked } = attempt.interaction;
  const { game, state } = table;
  if (![...game.players(state), game.waitsFor(state)].some((person) => person?.id === by.id)) {
    return whisperAbout(table, note(NOTICES.notAPlayer));
  }
  const isDoubleClick = !clicked?.isPrivate && clicked?.id !== table.board.message?.id;
  return isDoubleClick ? show(attempt, before, table) : postAnew(attempt, before, table);
}

async function rematch(attempt: Attempt, table: Table): Promise<Decision> {
  const { transaction, interaction, context } = attempt;
  const { game, rematchId } = table;
  const reaction = game.rematch?.(table.state, context);
  if (reaction?.type === 'aside') return whisperAbout(table, reaction.screen);
  if (reaction?.type !== 'next') return whisperAbout(table, note(NOTICES.unknownButton));

  // A series must not fork. Only a rematch that came to nothing may be asked for again.
  const isAnother = rematchId !== undefined && rematchId !== interaction.id;
  const earlier = isAnother ? await getTable(transaction, rematchId) : undefined;
  if (earlier && (earlier.endedAt === undefined || game.scores(earlier.state).length > 0)) {
    return whisperAbout(earlier, note(NOTICES.rematchExists), 'Go to it');
  }
  const decision = await decideStart(attempt, game, reaction.state);
  if (decision.type === 'paint') putTable(transaction, { ...table, rematchId: interaction.id });
  return decision;
}
