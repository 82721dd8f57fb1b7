import type { Game } from '../play/game.ts';
import type { Interaction } from '../play/interaction.ts';
import { commandButtonId } from '../ui/button-id.ts';
import { lines } from '../ui/markdown.ts';
import { accents, type Screen } from '../ui/screen.ts';
import type { Ui } from '../ui/text.ts';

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
        ...games.map(({ about }) => say(about.brief)),
        t('help.more'),
        isManager && t('help.forManagers'),
      ),
      games.map(({ kind, about }) => ({
        id: commandButtonId('help', kind),
        label: say(about.title),
      })),
    ],
  };
}

function rulesOf({ about }: Game, { t, say }: Ui): Screen {
  const back = { id: commandButtonId('help'), label: t('button.back') };
  return { accent: accents.live, blocks: [`### ${say(about.title)}\n${say(about.help)}`, [back]] };
}
