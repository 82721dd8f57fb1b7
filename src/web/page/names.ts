import { type Colour, opposite } from '../../games/two-player/colour.ts';
import type { MessageKey } from '../../ui/text.ts';
import type { GameSnapshot, PlayerSnapshot } from '../live/protocol.ts';
import { t } from './words.ts';

/** Isolated, so that a name which runs from right to left leaves the words round it alone. */
export function nameOf({ name, level }: PlayerSnapshot): string {
  if (level) return t('person.computer', { level: levelName(level) });
  return name === undefined ? t('person.forgotten') : `\u2068${name}\u2069`;
}

export function resultInWords(game: GameSnapshot): string | undefined {
  if (!game.result) return undefined;
  const { winner: won, how, by = 'red' } = game.result;
  const name = (colour: Colour): string => nameOf(game[colour]);
  if (how === 'tie') return t('connect4.tied');
  if (!won) return t(`match.aborted.${how}` as MessageKey, { player: name(by) });
  const [winner, loser] = [name(won), name(opposite(won))];
  return how === 'play'
    ? t('connect4.won', { winner })
    : t(`match.won.${how}` as MessageKey, { winner, loser });
}

/** Which game of a match this is, and the score. */
export function legInWords(game: GameSnapshot): string | undefined {
  if (!game.leg) return undefined;
  const { number, of, points } = game.leg;
  const [red, black] = [nameOf(game.red), nameOf(game.black)];
  const score = t('match.score', { red, black, redPoints: points.red, blackPoints: points.black });
  return number > of
    ? t('match.tieBreak', { number: number - of, score })
    : t('match.leg', { number, of, score });
}

/** What follows from a result: a level beaten, and how the match stands. */
export function newsInWords(game: GameSnapshot): string {
  const { levelBeaten, standing } = game;
  const news = levelBeaten ? [t('match.levelBeaten', { level: levelName(levelBeaten) })] : [];
  if (standing?.type === 'goesOn') news.push(t('match.goesOn', { number: standing.next }));
  else if (standing?.type === 'won')
    news.push(t('match.ends.won', { winner: nameOf(game[standing.winner]) }));
  else if (standing) news.push(t(`match.ends.${standing.type}`));
  return news.join(' ');
}

function levelName(level: string): string {
  return t(`choice.${level}` as MessageKey);
}
