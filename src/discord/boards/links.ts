import { lines, link, small } from '../../ui/markdown.ts';
import { note, type Screen } from '../../ui/screen.ts';
import { type MessageKey, type Text, text, type Ui } from '../../ui/text.ts';
import type { Interaction } from '../interaction.ts';
import { type ChatGame, linkTo, linkToGame } from './chat-game.ts';

/** A private reply pushes the board off a phone's screen, so it leads back there. */
export function withLink(
  screen: Screen,
  url: string,
  { t }: Ui,
  label: MessageKey = 'link.back',
): Screen {
  // After the last text, and so just above any buttons.
  const at = screen.blocks.findLastIndex((block) => !Array.isArray(block)) + 1;
  return { ...screen, blocks: screen.blocks.toSpliced(at, 0, link(t(label), url)) };
}

/** Says why not, and leads to the game that is in the way, or else back to what was clicked. */
export function refusalScreen(
  why: Text,
  inTheWay: string | undefined,
  { ui, place, clicked }: Interaction,
): Screen {
  const screen = note(ui.say(why));
  if (inTheWay) return withLink(screen, inTheWay, ui, 'link.goTo');
  return clicked && !clicked.isPrivate ? withLink(screen, linkTo(place, clicked.id), ui) : screen;
}

// These two replace a message that may be rich, and such a one can never be plain again.

export function movedNotice(game: ChatGame, { t, say }: Ui, wasIgnored = false): Screen {
  const { rules, state, endedAt } = game;
  const result = endedAt !== undefined && rules.chat.status?.(state);
  const args = { game: rules.chat.title, url: `<${linkToGame(game)}>` };
  const news = lines(wasIgnored && t('game.oldCopy'), result && say(result));
  return { layout: 'rich', blocks: [lines(news, small(t('game.movedDown', args)))] };
}

/** The private answer to a click. It links to the board only if that shows what it says. */
export function statusNotice(game: ChatGame, ui: Ui, answer?: Text, isLinked = true): Screen {
  const { rules, state, endedAt } = game;
  const status =
    answer ??
    rules.chat.status?.(state) ??
    text(endedAt === undefined ? 'game.goesOn' : 'game.isOver');
  const screen: Screen = { layout: 'rich', blocks: [ui.say(status)] };
  return isLinked ? withLink(screen, linkToGame(game), ui) : screen;
}
