import { nameOf, showName } from '../../ui/person.ts';
import { listed, type Phrase, type Text, text, type Ui } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { type Pair, type Plan, personAt, type Ruling, type Tournament } from './state.ts';

export const SHARERS_SHOWN = 4;

/** The name that its organiser gave it, or else its game and format. */
export function titleOf(
  plan: Pick<Plan, 'name' | 'format'>,
  game = text('connect4.title'),
): Phrase {
  return plan.name
    ? showName(plan.name)
    : text(`tournament.title.${formatOf(plan).name}`, { game });
}

/** In a short arena, dozens may share a place. */
export function some(names: readonly Phrase[], most = SHARERS_SHOWN): Phrase {
  const more = names.length - most;
  const rest = more > 0 ? [text('tournament.others', { n: more })] : [];
  return listed([...names.slice(0, most), ...rest], 'and');
}

export function nameAt(tournament: Tournament, seed: number): Phrase {
  return nameOf(personAt(tournament, seed));
}

export function seeded(tournament: Tournament, seed: number, { say }: Ui): string {
  return `\`#${seed + 1}\` ${say(nameAt(tournament, seed))}`;
}

export function rulingInWords(
  tournament: Tournament,
  game: Pair & { number: number },
  { decision, to = 'red', reason, by }: Ruling,
): Text {
  const [red, black] = [nameAt(tournament, game.red), nameAt(tournament, game.black)];
  return text(`ruling.made.${decision}`, {
    organiser: nameOf(by),
    number: game.number,
    players: text('match.versus', { red, black }),
    winner: to === 'red' ? red : black,
    // An organiser's words go when they are forgotten.
    reason: reason ? showName(reason) : '…',
  });
}
