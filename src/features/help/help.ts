import type { Interaction } from '../../discord/interaction.ts';
import type { Game } from '../../play/game.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines } from '../../ui/markdown.ts';
import { accents, type Screen } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';

/** The verb of a button that starts something. */
export const START = 'start';

/** The rules of one kind of game, or else the overview. */
export function helpPage(
  games: readonly Game[],
  { ui, mayManageServer }: Interaction,
  kind?: string,
): Screen {
  const game = games.find((candidate) => candidate.kind === kind);
  return game ? rulesOf(game, games, ui) : overview(games, mayManageServer, ui);
}

/** It must fit one phone screen, so the games' rules are behind a button. */
function overview(games: readonly Game[], isManager: boolean, { t, say }: Ui): Screen {
  return {
    accent: accents.live,
    blocks: [
      lines(
        ...games.map(({ chat }) => say(chat.brief)),
        t('help.more'),
        isManager && t('help.forManagers'),
      ),
      [
        { id: commandButtonId('help', START, 'game'), label: t('help.play'), style: 'success' },
        { id: commandButtonId('help', START, 'roll'), label: t('help.roll'), style: 'success' },
        { id: commandButtonId('puzzle', 'open'), label: t('help.puzzle'), style: 'success' },
        { id: commandButtonId('help', games[0]?.kind ?? ''), label: t('help.rules') },
      ],
    ],
  };
}

function rulesOf(game: Game, games: readonly Game[], { t, say }: Ui): Screen {
  const { chat } = game;
  const others = games
    .filter((other) => other !== game)
    .map((other) => ({ id: commandButtonId('help', other.kind), label: say(other.chat.title) }));
  const back = { id: commandButtonId('help'), label: t('button.back') };
  return {
    accent: accents.live,
    blocks: [`### ${say(chat.title)}\n${say(chat.help)}`, [...others, back]],
  };
}
