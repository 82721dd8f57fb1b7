import { lines, link, small } from '../../ui/markdown.ts';
import type { Screen } from '../../ui/screen.ts';
import { type MessageKey, type Text, text, type Ui } from '../../ui/text.ts';
import { linkToBoard, type StoredGame } from '../stored-game.ts';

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

// These two replace a message that may be rich, and such a one can never be plain again.

export function movedNotice(game: StoredGame, { t, say }: Ui, wasIgnored = false): Screen {
  const { rules, state, endedAt } = game;
  const result = endedAt !== undefined && rules.about.status?.(state);
  const args = { game: rules.about.title, url: `<${linkToBoard(game)}>` };
  const news = lines(wasIgnored && t('game.oldCopy'), result && say(result));
  return { layout: 'rich', blocks: [lines(news, small(t('game.movedDown', args)))] };
}

/** The private answer to a click. It links to the board only if that shows what it says. */
export function statusNotice(game: StoredGame, ui: Ui, answer?: Text, isLinked = true): Screen {
  const { rules, state, endedAt } = game;
  const status =
    answer ??
    rules.about.status?.(state) ??
    text(endedAt === undefined ? 'game.goesOn' : 'game.isOver');
  const screen: Screen = { layout: 'rich', blocks: [ui.say(status)] };
  return isLinked ? withLink(screen, linkToBoard(game), ui) : screen;
}
