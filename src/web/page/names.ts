import { type Colour, opposite } from '../../games/two-player/colour.ts';
import type { MessageKey } from '../../ui/text.ts';
import type { GameSnapshot, PlayerSnapshot } from '../live/protocol.ts';
import { t } from './words.ts';

/** Isolated, so that a name which runs from right to left leaves the words round it alone. */
export function nameOf({ name, level }: PlayerSnapshot): string {
  if (level) return t('person.computer', { level: t(`choice.${level}` as MessageKey) });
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
