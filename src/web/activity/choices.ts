import type { ChatGame } from '../../discord/boards/chat-game.ts';
import { launchedGameId } from '../../discord/boards/launches.ts';
import { isPlayer } from '../../discord/boards/page-offer.ts';
import { colourToMove } from '../../games/two-player/colour.ts';
import { gamesPlayedBy } from '../../play/live-games.ts';
import { bucketAt, type Place, scopeOf } from '../../play/place.ts';
import { gameKey } from '../../play/stored-game.ts';
import { Transaction } from '../../store/transaction.ts';
import type { LiveParts } from '../live/parts.ts';
import { matchIn, tournamentIn } from '../live/rooms.ts';
import { gameSnapshot, tournamentSnapshot } from '../live/snapshots.ts';
import type { GameChoice, SignedIn } from './protocol.ts';

export type ChoiceParts = Pick<LiveParts, 'store' | 'games' | 'passes' | 'time'>;

/** What a person may open here: the game that they launched, and those that they are playing. */
export async function choicesFor(
  { store, games, passes, time }: ChoiceParts,
  userId: string,
  place: Place,
): Promise<Pick<SignedIn, 'launched' | 'games'>> {
  const scope = scopeOf(place);
  const reads = new Transaction(store, bucketAt(place));
  const launchedId = await launchedGameId(reads, userId, place, time.now());
  const launchedKeys = launchedId ? [gameKey(launchedId)] : [];
  const keys = [...new Set([...launchedKeys, ...(await gamesPlayedBy(reads, userId, scope))])];
  const documents = await reads.getAll(games.kind, keys);
  const choices = keys.map((key, at): GameChoice | undefined => {
    const game = documents[at] && games.open(key, documents[at]);
    if (!game) return undefined;
    const seat = isPlayer(game, userId) ? userId : undefined;
    return choiceOf(game, seat, passes.write({ scope, gameId: game.id, userId: seat }));
  });
  return {
    launched: launchedId && choices[0]?.pass,
    games: choices.filter((choice) => choice !== undefined),
  };
}

/** Undefined for a game that the page cannot show. */
function choiceOf(game: ChatGame, seat: string | undefined, pass: string): GameChoice | undefined {
  const [match, tournament] = [matchIn(game), tournamentIn(game)];
  if (!match) return tournament && { pass, format: tournamentSnapshot(tournament).format };
  const { red, black, moves, you, result } = gameSnapshot(match, undefined, seat);
  return { pass, red, black, isYourTurn: !result && colourToMove(moves) === you };
}
