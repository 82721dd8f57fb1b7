import type { ViewContext } from '../../play/game.ts';
import { small } from '../../ui/markdown.ts';
import { FORGOTTEN, isUser, mention, nameOf, type Person } from '../../ui/person.ts';
import { duration, type MessageKey, type Phrase, type Text, text } from '../../ui/text.ts';
import { type Colour, opposite } from './colour.ts';
import { levelBeaten } from './next-game.ts';
import { standingOf } from './standing.ts';
import {
  type BoardGame,
  type Challenge,
  incrementOf,
  type Match,
  playerToMove,
  pointsOf,
  type Result,
  resultOf,
  type Series,
  seriesAfter,
  type Terms,
} from './state.ts';

/** Each level is a choice of the game's command, and so has a name. */
function levelName(level: string): Text {
  return text(`choice.${level}` as MessageKey);
}

export function computerName(level: string): Text {
  return text('person.computer', { level: levelName(level) });
}

export function seatName(match: Match, colour: Colour): Phrase {
  return match[colour].id === 'computer' ? computerName(match.level ?? '') : nameOf(match[colour]);
}

export function seatMention(match: Match, colour: Colour): Phrase {
  return isUser(match[colour]) ? mention(match[colour]) : seatName(match, colour);
}

export function resultInWords(
  game: BoardGame,
  match: Match,
  result: Result,
  name: typeof seatName,
): Text {
  if (result.type === 'tie') return text(game.words.tied);
  if (result.type === 'aborted') {
    if (match.tournament && (result.why === 'noMove' || result.why === 'resigned')) {
      return text('match.won.forfeit', {
        winner: name(match, opposite(result.by)),
        loser: name(match, result.by),
      });
    }
    return text(`match.aborted.${result.why}`, { player: name(match, result.by) });
  }
  const [winner, loser] = [name(match, result.winner), name(match, opposite(result.winner))];
  if (result.how === 'play') return text(game.words.won, { winner });
  const hasLeft = result.how === 'resigned' && match[opposite(result.winner)].id === FORGOTTEN.id;
  return text(`match.won.${hasLeft ? 'left' : result.how}`, { winner, loser });
}

/** What follows from a result: a level beaten, and how the match stands. */
export function newsInWords(game: BoardGame, match: Match): Text[] {
  const [level, standing] = [levelBeaten(game, match), standingOf(game, match)];
  const news = level ? [text('match.levelBeaten', { level: levelName(level) })] : [];
  if (!standing) return news;
  if (standing.type === 'goesOn') return [...news, text('match.goesOn', { number: standing.next })];
  if (standing.type !== 'won') return [...news, text(`match.ends.${standing.type}`)];
  return [...news, text('match.ends.won', { winner: seatName(match, standing.winner) })];
}

/** The result, once there is one. */
export function status(game: BoardGame, state: Challenge | Match): Text | undefined {
  const result = state.phase === 'match' && resultOf(game, state);
  return result ? resultInWords(game, state, result, seatName) : undefined;
}

export function paceInWords(terms: Terms): Text {
  const [time, increment] = [duration(terms.turnSeconds), incrementOf(terms)];
  if (!terms.isBlitz) return text('pace.perMove', { time });
  return increment > 0
    ? text('pace.blitz', { time, increment: duration(increment) })
    : text('pace.bank', { time });
}

/** Which game of a match this is, and the score with its result. */
export function legInWords(game: BoardGame, match: Match): Text | undefined {
  if (!match.leg) return undefined;
  const { number, of } = match.leg;
  const [red, black] = [seatName(match, 'red'), seatName(match, 'black')];
  const { red: redPoints, black: blackPoints } = pointsOf(seriesAfter(game, match));
  const score = text('match.score', { red, black, redPoints, blackPoints });
  return number > of
    ? text('match.tieBreak', { number: number - of, score })
    : text('match.leg', { number, of, score });
}

export function seriesInWords(red: Phrase, black: Phrase, series: Series): Text {
  const { red: redWins, black: blackWins, tie: ties } = series;
  return text('match.series', { red, black, redWins, blackWins, ties });
}

export function noReminders(state: Challenge | Match, ui: ViewContext): string | undefined {
  const isAlone = state.phase === 'match' && state.level !== undefined;
  return state.isDaily && !isAlone && !ui.canRemind ? small(ui.t('match.noReminders')) : undefined;
}

export function summary(state: Challenge | Match, viewer: Person): Text {
  if (state.phase === 'match') {
    const opponent = seatName(state, state.red.id === viewer.id ? 'black' : 'red');
    const isYours = playerToMove(state).id === viewer.id;
    return text(isYours ? 'match.summaryYourTurn' : 'match.summaryTheirTurn', { opponent });
  }
  if (!state.guest) return text('challenge.summaryIfOpen');
  return state.guest.id === viewer.id
    ? text('challenge.summaryForGuest', { host: nameOf(state.host) })
    : text('challenge.summaryForHost', { guest: nameOf(state.guest) });
}
