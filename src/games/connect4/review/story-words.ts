import { type Text, text } from '../../../ui/text.ts';
import { opposite } from '../../two-player/colour.ts';
import { positionAfter } from '../rules.ts';
import type { Decider, Story } from './story.ts';
import { costInWords, type Names } from './words.ts';

export function storyInWords(moves: string, story: Story, names: Names): Text[] {
  const { decider, goesOn, holdOut } = story;
  const ending = decider ? deciderInWords(decider, moves.length, names) : [];
  const better = holdOut && costInWords(moves, holdOut);
  if (positionAfter(moves).outcome) return [...ending, better ?? text('review.story.heldOut')];
  return [
    ...(goesOn ? [text('review.story.notLost', { column: goesOn })] : []),
    ...(decider ? [text('review.story.playedOn'), ...ending] : []),
    ...(better ? [better] : []),
  ];
}

/** A move is named only if it is among the `played`. */
function deciderInWords({ type, winner, threats }: Decider, played: number, names: Names): Text[] {
  const [first, second] = threats;
  const ending = text(`review.story.${type}`, {
    winner: names[winner],
    loser: names[opposite(winner)],
    column: first?.column ?? 0,
    row: first?.row ?? 0,
    other: second?.column ?? 0,
  });
  const built = threats
    .filter(({ builtOn }) => builtOn <= played)
    .toSorted((a, b) => a.builtOn - b.builtOn)
    .map(({ column, row, builtOn }) => text('review.story.built', { column, row, move: builtOn }));
  return [ending, ...built];
}
