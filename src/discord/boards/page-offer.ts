import { scopeOf } from '../../play/place.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { formatButtonId, LAUNCH } from '../../ui/button-id.ts';
import { small } from '../../ui/markdown.ts';
import { type Block, note, type Screen } from '../../ui/screen.ts';
import type { Interaction } from '../interaction.ts';

/** Makes links to the board page. With `userId` it is that player's own, and else anyone may watch by it. */
export interface PageLinks {
  /** The page also opens inside Discord. */
  readonly hasActivity?: boolean;
  linkTo(game: { scope: string; gameId: string; userId?: string }, language?: string): string;
  /** Opens a game for study, after the first `at` of its moves. */
  linkToAnalysis(moves: string, at: number, language: string): string;
}

/** A player gets a seat, and anyone else a view. */
export function isPlayer({ rules, state }: StoredGame, userId: string): boolean {
  return rules.people.players(state).some(({ id }) => id === userId);
}

export function offersLaunch({ reply }: Interaction, pages: PageLinks): boolean {
  return pages.hasActivity === true && reply.mayLaunch;
}

/** The private answer to "Open board". Discord limits who may launch, so the links are always there. */
export function pageOffer(game: StoredGame, interaction: Interaction, pages: PageLinks): Screen {
  const links = linksTo(game, interaction, pages);
  if (!offersLaunch(interaction, pages)) return note(...links);
  const id = formatButtonId(game.rules.chat.command, game.id, [LAUNCH]);
  return note(...links, [{ id, label: interaction.ui.t('page.button.launch'), style: 'primary' }]);
}

/** The answer where the Activity was asked for, and did not open. */
export function linksInstead(game: StoredGame, interaction: Interaction, pages: PageLinks): Screen {
  return note(interaction.ui.t('page.notLaunched'), ...linksTo(game, interaction, pages));
}

function linksTo(stored: StoredGame, { by, ui }: Interaction, pages: PageLinks): Block[] {
  const { t, language } = ui;
  const game = { scope: scopeOf(stored.place), gameId: stored.id };
  // It may be passed on, so each watcher's browser chooses the language.
  const watch = { url: pages.linkTo(game), label: t('page.button.watch') };
  if (!isPlayer(stored, by.id)) return [t('page.offerWatch'), [watch]];
  const play = {
    url: pages.linkTo({ ...game, userId: by.id }, language),
    label: t('page.button.play'),
  };
  return [t('page.offerSeat'), small(t('page.offerSeatWarning')), [play, watch]];
}
