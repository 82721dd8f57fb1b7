import { showName } from '../../ui/person.ts';
import { type Phrase, type Text, text } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import type { Plan } from './state.ts';

/** The name that its organiser gave it, or else its game and format. */
export function titleOf(plan: Pick<Plan, 'name' | 'format'>, game: Text): Phrase {
  return plan.name
    ? showName(plan.name)
    : text(`tournament.title.${formatOf(plan).name}`, { game });
}
