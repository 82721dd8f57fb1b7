import { type ChatGame, linkTo, linkToGame } from '../../../discord/boards/chat-game.ts';
import { withLink } from '../../../discord/boards/links.ts';
import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { share } from '../../../discord/share.ts';
import { bucketAt } from '../../../play/place.ts';
import { type GameDocument, gameKey } from '../../../play/stored-game.ts';
import { Transaction } from '../../../store/transaction.ts';
import { wholeNumber } from '../../../ui/button-id.ts';
import { nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { type Phrase, text } from '../../../ui/text.ts';
import { translatorFor } from '../../../ui/translator.ts';
import type { Colour } from '../../two-player/colour.ts';
import { type Challenge, colourOf } from '../../two-player/state.ts';
import { termsFor } from '../../two-player/terms.ts';
import { seatName } from '../../two-player/words.ts';
import { connect4 } from '../index.ts';
import { COLUMNS } from '../rules.ts';
import type { Match } from '../state.ts';
import type { EngineClient } from '../worker/client.ts';
import { movesBefore } from './analysis.ts';
import { notate, readNotation } from './notation.ts';
import { ReviewPages } from './pages.ts';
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
  // An old button may carry no ending.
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
    return shareReplay(services, interaction, gameId, sharedSummary(game, nameOf(by), publicUi));
  }
  const mistake = game.review.mistakes[(wholeNumber(page) ?? 0) - 1];
  if (verb === 'from') {
    if (!mistake) throw new Refusal('trouble.unknownButton');
    const terms = termsFor('live', interaction.settings, services);
    const begin = playFrom(movesBefore(moves, mistake), terms);
    await services.play.start(interaction, connect4, begin);
    return;
  }
  const pages = new ReviewPages(engine, game, ui);
  let screen: Screen;
  if (verb === 'replay') screen = replayPage(game, ui);
  else if (!mistake) screen = await pages.summary(isPlayer && stored?.sharedBy === undefined);
  else if (verb === 'try') screen = await pages.tryAgain(mistake, wholeNumber(guess, 1, COLUMNS));
  else if (verb === 'why') screen = await pages.why(mistake);
  else screen = await pages.mistake(mistake);
  const url = isHere ? linkToGame(stored) : !clicked?.isPrivate && linkTo(place, clicked?.id);
  const linked = url ? withLink(screen, url, ui) : screen;
  await (verb === 'review' ? reply.whisper(linked) : reply.update(linked));
}

function finishedMatch({ rules, endedAt, state }: ChatGame, moves: string): Match | undefined {
  const match = rules === connect4 && endedAt !== undefined && (state as Challenge | Match);
  return match && match.phase === 'match' && match.moves === moves ? match : undefined;
}

/** Posts a game's replay in its channel, if nobody has yet. */
async function shareReplay(
  { store, games }: Services,
  interaction: Interaction,
  gameId: string,
  screen: Screen,
): Promise<void> {
  const shareable = {
    kind: games.kind,
    key: gameKey(gameId),
    sharerIn: ({ sharedBy }: GameDocument) => sharedBy,
    withSharer: (game: GameDocument, sharedBy?: string) => ({ ...game, sharedBy }),
  };
  if (!(await share(store, interaction, shareable, screen)))
    throw new Refusal('review.alreadyShared');
}
