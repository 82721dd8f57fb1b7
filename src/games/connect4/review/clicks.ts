import { type ChatGame, linkTo, linkToGame } from '../../../discord/boards/chat-game.ts';
import { withLink } from '../../../discord/boards/links.ts';
import type { Services } from '../../../discord/command.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { share } from '../../../discord/share.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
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
import { ratedGamesIn } from '../analysis/stored.ts';
import { historyKey, historyKind } from '../history/stored.ts';
import { connect4 } from '../index.ts';
import { COLUMNS } from '../rules.ts';
import type { Match } from '../state.ts';
import type { EngineClient } from '../worker/client.ts';
import { type Mistake, movesBefore } from './analysis.ts';
import { notate, readNotation } from './notation.ts';
import { ReviewPages } from './pages.ts';
import { playFrom } from './play-from.ts';
import type { ReviewedGame } from './views/parts.ts';
import { replayPage } from './views/summary.ts';

const ANSWERS: Readonly<Record<string, Expected>> = {
  review: 'whisper',
  page: 'update',
  try: 'update',
  why: 'update',
  line: 'update',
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
  [verb = '', gameId = '', written = '', page, detail]: readonly string[],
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
  if (given > 0) await refuseLiveOpening(moves.slice(0, given), interaction, services);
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
  const pages = new ReviewPages(engine, game, verb === 'share' ? publicUi : ui);
  if (verb === 'share')
    return shareReplay(services, interaction, gameId, await pages.shared(nameOf(by)));
  if (verb === 'from') {
    const mistake = await moveOnPage(pages, game, page);
    if (!mistake) throw new Refusal('trouble.unknownButton');
    const terms = termsFor('live', interaction.settings, services);
    const begin = playFrom(movesBefore(moves, mistake), terms);
    await services.play.start(interaction, connect4, begin);
    return;
  }
  const screen =
    (verb === 'replay'
      ? replayPage(game, ui)
      : await innerPage(pages, game, [verb, page, detail])) ??
    (await pages.summary(
      isPlayer && stored?.sharedBy === undefined,
      match ? colourOf(match, by) : await pastColour(services, interaction, game),
    ));
  const url = isHere ? linkToGame(stored) : !clicked?.isPrivate && linkTo(place, clicked?.id);
  const linked = url ? withLink(screen, url, ui) : screen;
  await (verb === 'review' ? reply.whisper(linked) : reply.update(linked));
}

/** A pair's second game starts where its first did, and in the same server. */
async function refuseLiveOpening(
  opening: string,
  { by, place }: Interaction,
  services: Services,
): Promise<void> {
  const live = await ratedGamesIn(bucketAt(place), by.id, services);
  if (live.some((moves) => moves.startsWith(opening))) throw new Refusal('analyse.ownGame');
}

/** Undefined if the words name no page, which leads to the summary. */
async function innerPage(
  pages: ReviewPages,
  game: ReviewedGame,
  [verb, page, detail]: readonly (string | undefined)[],
): Promise<Screen | undefined> {
  const step = wholeNumber(detail) ?? 0;
  if (page === 'story' && verb !== 'try') {
    if (verb === 'line') return pages.line('story', step);
    return verb === 'why' ? pages.story() : undefined;
  }
  const mistake = await moveOnPage(pages, game, page);
  if (!mistake) return undefined;
  if (verb === 'try') return pages.tryAgain(mistake, wholeNumber(detail, 1, COLUMNS));
  if (verb === 'line') return pages.line(mistake, step);
  return verb === 'why' ? pages.why(mistake) : pages.mistake(mistake);
}

async function moveOnPage(
  pages: ReviewPages,
  { review }: ReviewedGame,
  page: string | undefined,
): Promise<Mistake | undefined> {
  return page === 'story' ? pages.holdOut() : review.mistakes[(wholeNumber(page) ?? 0) - 1];
}

/** Once the game is no longer stored, only the reader's own past games say which side was theirs. */
async function pastColour(
  { store }: Services,
  { by, place }: Interaction,
  { gameId }: ReviewedGame,
): Promise<Colour | undefined> {
  const transaction = new Transaction(store, bucketAt(place));
  const history = await transaction.unlessCorrupt(() =>
    transaction.get(historyKind, historyKey(scopeOf(place), by.id)),
  );
  return history?.games.find(({ id }) => id === gameId)?.colour;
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
