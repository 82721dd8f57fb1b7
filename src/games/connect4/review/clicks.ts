import { type ChatGame, linkTo, linkToGame } from '../../../discord/boards/chat-game.ts';
import { withLink } from '../../../discord/boards/links.ts';
import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { bucketAt } from '../../../play/place.ts';
import { Transaction, transact } from '../../../store/transaction.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { type Phrase, text, type Ui } from '../../../ui/text.ts';
import { termsFor } from '../../two-player/invite.ts';
import { type Challenge, type Colour, colourOf } from '../../two-player/state.ts';
import { seatName } from '../../two-player/words.ts';
import { betterMoves } from '../engine/better-moves.ts';
import type { EngineClient } from '../engine/client.ts';
import { connect4 } from '../index.ts';
import { COLUMNS } from '../rules.ts';
import type { Match } from '../state.ts';
import { type Mistake, movesBefore } from './analysis.ts';
import { notate, readNotation } from './notation.ts';
import { playFrom } from './play-from.ts';
import { mistakePage, type ReviewedGame, summary, summaryPage, tryAgainPage } from './view.ts';

const ANSWERS: Readonly<Record<string, Expected>> = {
  review: 'whisper',
  page: 'update',
  try: 'update',
  share: 'post',
  from: 'post',
};

export function expectedFor([verb = '']: readonly string[]): Expected {
  return ANSWERS[verb] ?? 'whisper';
}

/** "Review" and the buttons inside a review. The stored game only adds names, while it lasts. */
export async function onReviewClick(
  interaction: Interaction,
  [verb = '', gameId = '', written = '', page, guess]: readonly string[],
  services: Services & { readonly engine: EngineClient },
): Promise<void> {
  const { store, games, engine } = services;
  const { by, place, clicked, reply, ui } = interaction;
  const { moves } = readNotation(written) ?? {};
  if (!Object.hasOwn(ANSWERS, verb) || moves === undefined)
    throw new Refusal('trouble.unknownButton');
  const stored = await games.get(new Transaction(store, bucketAt(place)), gameId);
  const match = stored && finishedMatch(stored, moves);
  if (moves === '') throw new Refusal('review.noMoves');
  // From a list of past games, the viewer may have no right to know the game's channel.
  const isHere = stored?.place.channelId === place.channelId;
  const isPlayer = isHere && match !== undefined && colourOf(match, by) !== undefined;
  if (verb === 'share' && !isPlayer) throw new Refusal('review.playersShare');

  const name = (colour: Colour): Phrase =>
    match ? seatName(match, colour) : text(`review.unnamed.${colour}`);
  const game: ReviewedGame = {
    gameId,
    moves,
    // Buttons of the first release carry no ending.
    notation: match ? notate(match) : written,
    names: { red: name('red'), black: name('black') },
    review: await engine.review(moves),
  };
  if (verb === 'share') {
    const title = text('review.sharedTitle', { player: nameOf(by) });
    return share(services, interaction, gameId, summary(game, title, interaction.publicUi));
  }
  const mistake = game.review.mistakes[(wholeNumber(page) ?? 0) - 1];
  if (verb === 'from') {
    if (!mistake) throw new Refusal('trouble.unknownButton');
    const terms = termsFor('live', interaction.settings, services);
    const begin = playFrom(movesBefore(moves, mistake), terms);
    await services.play.start(interaction, connect4, begin);
    return;
  }
  let screen: Screen;
  if (!mistake) screen = summaryPage(game, isPlayer && stored?.sharedBy === undefined, ui);
  else if (verb === 'try') screen = await judgeGuess(engine, game, mistake, guess, ui);
  else screen = await explainMistake(engine, game, mistake, ui);
  const url = isHere ? linkToGame(stored) : !clicked?.isPrivate && linkTo(place, clicked?.id);
  const linked = url ? withLink(screen, url, ui) : screen;
  await (verb === 'review' ? reply.whisper(linked) : reply.update(linked));
}

async function explainMistake(
  engine: EngineClient,
  game: ReviewedGame,
  mistake: Mistake,
  ui: Ui,
): Promise<Screen> {
  const earlier = movesBefore(game.moves, mistake);
  const values = await engine.columnValues(earlier);
  const picture = await engine.picture(earlier, mistake.reason?.cells ?? []);
  return mistakePage(game, mistake, values, picture, ui);
}

/** With no guess yet, it only sets the task. */
async function judgeGuess(
  engine: EngineClient,
  game: ReviewedGame,
  mistake: Mistake,
  guess: string | undefined,
  ui: Ui,
): Promise<Screen> {
  const earlier = movesBefore(game.moves, mistake);
  const values = await engine.columnValues(earlier);
  const column = wholeNumber(guess, 1, COLUMNS);
  const judged = column
    ? { column, isBetter: betterMoves(earlier, mistake, values).includes(column) }
    : undefined;
  return tryAgainPage(game, mistake, values, judged, ui);
}

function finishedMatch({ rules, endedAt, state }: ChatGame, moves: string): Match {
  const match = rules === connect4 && endedAt !== undefined && (state as Challenge | Match);
  if (match && match.phase === 'match' && match.moves === moves) return match;
  throw new Refusal('review.unfinished');
}

/** Posts a game's replay in its channel, if nobody has yet. */
async function share(
  { store, games }: Services,
  { id, place, reply }: Interaction,
  gameId: string,
  screen: Screen,
): Promise<void> {
  /** Returns who had shared it before. */
  const swapSharer = (from?: string, to?: string): Promise<string | undefined> =>
    transact(store, bucketAt(place), async (transaction) => {
      const game = await games.get(transaction, gameId);
      if (game && game.sharedBy === from) games.put(transaction, { ...game, sharedBy: to });
      return game?.sharedBy;
    });

  const earlier = await swapSharer(undefined, id);
  if (earlier === id) return reply.ignore();
  if (earlier) throw new Refusal('review.alreadyShared');
  const { status } = await reply.post(screen);
  if (status !== 'shown') await swapSharer(id, undefined);
}
