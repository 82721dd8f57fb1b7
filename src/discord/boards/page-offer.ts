import { scopeOf } from '../../play/place.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { small } from '../../ui/markdown.ts';
import { note, type Screen } from '../../ui/screen.ts';
import type { Interaction } from '../interaction.ts';

/** Makes links to the board page. With `userId` it is that player's own, and else anyone may watch by it. */
export interface PageLinks {
  linkTo(game: { scope: string; gameId: string; userId?: string }, language: string): string;
}

/** The private answer to "Open board". */
export function pageOffer(
  { id, place, rules, state }: StoredGame,
  { by, ui }: Interaction,
  pages: PageLinks,
): Screen {
  const { t, language } = ui;
  const game = { scope: scopeOf(place), gameId: id };
  const watch = { url: pages.linkTo(game, language), label: t('page.button.watch') };
  if (!rules.people.players(state).some((player) => player.id === by.id))
    return note(t('page.offerWatch'), [watch]);
  const play = {
    url: pages.linkTo({ ...game, userId: by.id }, language),
    label: t('page.button.play'),
  };
  return note(t('page.offerSeat'), small(t('page.offerSeatWarning')), [play, watch]);
}
