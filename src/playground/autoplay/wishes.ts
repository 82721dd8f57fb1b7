import type { Person } from '../discord/model.ts';
import { pickColumn } from './columns.ts';
import { puzzleButtonFor } from './puzzle.ts';
import type { SeenButton, Sight } from './sight.ts';

const TABLE_SEATS = 8;
const MOST_REROLLED = 2;

/** The least and the most milliseconds before a click. */
const PAUSES = {
  join: [500, 4000],
  accept: [1000, 2000],
  /** Long enough for the visitor to take it as someone else, or to play the computer. */
  openChallenge: [6000, 12_000],
  move: [1000, 3000],
  puzzle: [500, 2000],
  die: [700, 1800],
} as const;

export interface Wish {
  readonly customId: string;
  readonly pause: readonly [number, number];
}

/** The buttons that a person would press on a message, in order. */
export function wishesOf(
  person: Person,
  sight: Sight,
  everyone: readonly Person[],
  random: () => number,
): Wish[] {
  const all = (verb: string): SeenButton[] =>
    sight.buttons.filter((button) => button.verb === verb);
  const wish = (buttons: SeenButton[], pause: keyof typeof PAUSES): Wish[] =>
    buttons.map(({ customId }) => ({ customId, pause: PAUSES[pause] }));
  const mention = `<@${person.id}>`;

  const inPuzzle = puzzleButtonFor(sight, random);
  if (inPuzzle) return wish([inPuzzle], 'puzzle');
  if (sight.isPrivate) return [];
  if (all('check-in').length > 0) return wish(all('check-in'), 'join');

  if (all('accept').length > 0) {
    // Only a challenge to one person can be declined.
    if (all('decline').length > 0)
      return sight.text.includes(mention) ? wish(all('accept'), 'accept') : [];
    return sight.startedBy === person.id ? [] : wish(all('accept'), 'openChallenge');
  }

  const [join] = all('join');
  if (join) {
    const named = everyone.filter((each) => isNamed(each, sight.text));
    const hasNoSeat =
      join.game === 'dice' && (named.includes(person) || named.length >= TABLE_SEATS);
    return hasNoSeat ? [] : wish([join], 'join');
  }

  const drops = all('drop');
  if (drops.length > 0) {
    const isTheirTurn = boldParts(sight.text).some((part) => part.includes(mention));
    if (!isTheirTurn) return [];
    const column = pickColumn(
      sight.text,
      drops.map(({ number }) => number),
      random,
    );
    return wish(
      drops.filter(({ number }) => number === column),
      'move',
    );
  }

  const roll = openRollOf(person, sight.text);
  if (!roll) return [];
  const unwanted = diceToReroll(roll);
  const picks = all('pick').filter(({ number }) => unwanted.includes(number));
  // "Keep all" comes last, in case the picks did not take and the re-roll was refused.
  return wish([...picks, ...(picks.length > 0 ? all('reroll') : []), ...all('keep')], 'die');
}

function isNamed({ name }: Person, text: string): boolean {
  return text.split(/[^A-Za-z]+/).includes(name);
}

function boldParts(text: string): string[] {
  return text.split('**').filter((_, index) => index % 2 === 1);
}

/** At a table, a seat is a line with a name over one with its dice, ticked once they have chosen. */
function openRollOf(person: Person, text: string): number[] | undefined {
  const seats = [...text.matchAll(/^(.*)\n-# `(\d \d \d \d)`(.*)$/gm)];
  const [, , dice, doing] = seats.find(([, heading = '']) => isNamed(person, heading)) ?? [];
  return doing?.includes('✓') ? undefined : dice?.split(' ').map(Number);
}

/** The numbers of the dice that match no other, as many as may be re-rolled. */
function diceToReroll(roll: readonly number[]): number[] {
  const odd = roll.flatMap((face, index) =>
    roll.indexOf(face) === roll.lastIndexOf(face) ? [index + 1] : [],
  );
  return odd.slice(-MOST_REROLLED);
}
