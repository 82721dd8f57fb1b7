import type { Services } from '../../../discord/command.ts';
import type { Interaction } from '../../../discord/interaction.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
import { Transaction } from '../../../store/transaction.ts';
import { FORGOTTEN, nameOf } from '../../../ui/person.ts';
import type { Screen } from '../../../ui/screen.ts';
import { historyKey, historyKind } from './stored.ts';
import { pastGamesView } from './view.ts';

/** A button carries only the player's id, so then their name comes from their history. */
export async function pastGamesPage(
  { place, by, ui }: Interaction,
  player: { readonly id: string; readonly name?: string },
  page: number,
  { store }: Services,
): Promise<Screen> {
  const { id } = player;
  const reads = new Transaction(store, bucketAt(place));
  const history = await reads.get(historyKind, historyKey(scopeOf(place), id));
  const name = player.name ?? (id === by.id ? by.name : history?.name);
  const shownName = nameOf(name === undefined ? FORGOTTEN : { id, name });
  return pastGamesView(id, shownName, history?.games ?? [], page, ui);
}
