import type { Services } from '../../../discord/command.ts';
import type { Expected } from '../../../discord/reply.ts';
import { type Interaction, Refusal } from '../../../play/interaction.ts';
import { withLink } from '../../../play/messages/links.ts';
import { bucketAt, linkTo } from '../../../play/place.ts';
import { linkToBoard, type StoredGame } from '../../../play/stored-game.ts';
import { Transaction, transact } from '../../../store/transaction.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { type Phrase, text } from '../../../ui/text.ts';
import { translatorFor } from '../../../ui/translator.ts';
import { termsFor } from '../../two-player/invite.ts';
import { type Challenge, type Colour, colourOf } from '../../two-player/state.ts';
import { seatName } from '../../two-player/words.ts';
import type { EngineClient } from '../engine/client.ts';
import { ReviewPages } from '../engine/review-pages.ts';
import { connect4 } from '../index.ts';
import { COLUMNS } from '../rules.ts';
import type { Match } from '../state.ts';
import { movesBefore } from './analysis.ts';
import { notate, readNotation } from './notation.ts';
import { playFrom } from './play-from.ts';
import { type ReviewedGame, replayPage, sharedSummary } from './view.ts';

const ANSWERS: Readonly<Record<string, Expected>> = {
  review: 'whisper',
  page: 'update',
  try: 'update',
  why: 'update',
  replay: 'update',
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
  const { by, place, clicked, reply, ui, publicUi } = interaction;
  const carried = readNotation(written);
  if (!Object.hasOwn(ANSWERS, verb) || !carried) throw new Refusal('trouble.unknownButton');
  const stored = await games.get(new Transaction(store, bucketAt(place)), gameId);
  // The board may not be in the reader's language.
  const button = (stored ? translatorFor(stored.language) : publicUi).t('connect4.button.review');
  const match = stored && finishedMatch(stored, carried.moves);
  if (stored && !match) throw new Refusal('review.unfinished', { button });
  // Buttons of the first release carry no ending.
  const notation = match ? notate(match) : written;
  const { moves, given, ending } = readNotation(notation) ?? carried;
  if (moves.length === given) throw new Refusal('review.noMoves');
  // From a list of past games, the viewer may have no right to know the game's channel.
  const isHere = stored?.place.channelId === place.channelId;
  const isPlayer = isHere && match !== undefined && colourOf(match, by) !== undefined;
  if (verb === 'share' && !isPlayer) throw new Refusal('review.playersShare', { button });

  const name = (colour: Colour): Phrase =>
    match ? seatName(match, colour) : text(`review.unnamed.${colour}`);
  const game: ReviewedGame = {
    gameId,
    moves,
    given,
    ending,
    notation,
    names: { red: name('red'), black: name('black') },
    review: await engine.review(moves, given),
  };
  if (verb === 'share') {
    return share(services, interaction, gameId, sharedSummary(game, nameOf(by), publicUi));
  }
  const mistake = game.review.mistakes[(wholeNumber(page) ?? 0) - 1];
  if (verb === 'from') {
    if (!mistake) throw new Refusal('trouble.unknownButton');
    const terms = termsFor('live', interaction.settings, services);
    const begin = playFrom(movesBefore(moves, mistake), terms);
    return services.play.start(interaction, connect4, begin);
  }
  const pages = new ReviewPages(engine, game, ui);
  let screen: Screen;
  if (verb === 'replay') screen = replayPage(game, ui);
  else if (!mistake) screen = await pages.summary(isPlayer && stored?.sharedBy === undefined);
  else if (verb === 'try') screen = await pages.tryAgain(mistake, wholeNumber(guess, 1, COLUMNS));
  else if (verb === 'why') screen = await pages.why(mistake);
  else screen = await pages.mistake(mistake);
  const url = isHere ? linkToBoard(stored) : !clicked?.isPrivate && linkTo(place, clicked?.id);
  const linked = url ? withLink(screen, url, ui) : screen;
  await (verb === 'review' ? reply.whisper(linked) : reply.update(linked));
}

function finishedMatch({ rules, endedAt, state }: StoredGame, moves: string): Match | undefined {
  const match = rules === connect4 && endedAt !== undefined && (state as Challenge | Match);
  return match && match.phase === 'match' && match.moves === moves ? match : undefined;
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
