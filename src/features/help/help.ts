import type { Interaction } from '../../discord/interaction.ts';
import type { Game } from '../../play/game.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines, small } from '../../ui/markdown.ts';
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
  return game ? rulesOf(game, ui) : overview(games, mayManageServer, ui);
}

/** It must fit one phone screen, so each game's rules are behind a button. */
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
      ],
      small(t('help.rules')),
      games.map(({ kind, chat }) => ({
        id: commandButtonId('help', kind),
        label: say(chat.title),
      })),
    ],
  };
}

function rulesOf({ chat }: Game, { t, say }: Ui): Screen {
  const back = { id: commandButtonId('help'), label: t('button.back') };
  return { accent: accents.live, blocks: [`### ${say(chat.title)}\n${say(chat.help)}`, [back]] };
}
