import { onShown } from '../../play/clocks.ts';
import { bucketAt, type Place } from '../../play/place.ts';
import { StoreError } from '../../store/store.ts';
import { TooManyConflicts, transact } from '../../store/transaction.ts';
import type { Interaction } from '../interaction.ts';
import { type ChatGame, isShared } from './chat-game.ts';
import { endPaint, type Painted } from './chat-state.ts';
import { type News, Painter } from './painter.ts';
import type { ChatParts } from './parts.ts';

/** Makes Discord show a game that was just committed, and stores that it did. */
export async function paint(
  parts: ChatParts,
  game: ChatGame,
  interaction?: Interaction,
  news?: News,
): Promise<void> {
  const painted = await new Painter(parts, game).paint(interaction, news);
  const mayBeOlderPost = game.chat.paints > 1 && painted.shown && !painted.shown.token;
  try {
    await confirm(parts, game, { ...painted, mayBeOlderPost });
  } catch (error) {
    if (!(error instanceof StoreError || error instanceof TooManyConflicts)) throw error;
    // The game's wake repeats the paint.
    parts.log.warn(error, 'A paint could not be confirmed, so it will be repeated');
  }
}

function confirm(
  { store, games, time }: ChatParts,
  game: ChatGame,
  painted: Painted,
): Promise<void> {
  let isFirstTry = true;
  return transact(store, bucketAt(game.place), async (transaction) => {
    if (isFirstTry) games.assume(transaction, game);
    isFirstTry = false;
    const stored = await games.get(transaction, game.id);
    if (!stored) return;
    let chat = endPaint(stored.chat, game.chat.paints, painted, time.now());
    // No game comes of a command that its author saw fail.
    const isUntouched = stored.requestIds.length === 1 && chat.paints === game.chat.paints;
    if (painted.wasUnanswered && !chat.message && isUntouched) {
      if (!wasPaired(stored)) return games.remove(transaction, stored);
      chat = { ...chat, isOwnPost: true, repaintAt: time.now() };
    }
    const place: Place =
      painted.hasAccess === false ? { ...stored.place, bot: 'hidden' } : stored.place;
    const confirmed = { ...stored, place, chat };
    // Another screen may have shown the turn already, and then this paint is no news to the clock.
    const [before, after] = [games.display.sightOf(stored), games.display.sightOf(confirmed)];
    const isNewlyShown =
      (!before.isShown && after.isShown) || (painted.isRestored && after.confirmBy !== undefined);
    games.put(transaction, isNewlyShown ? onShown(confirmed, time.now()) : confirmed);
  });
}

/** Someone else's challenge was closed for this new game, so the bot must post it after all. */
function wasPaired(game: ChatGame): boolean {
  return game.rules.matchmaking !== undefined && isShared(game);
}
