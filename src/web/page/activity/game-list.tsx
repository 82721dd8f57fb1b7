import type { JSX } from 'preact';
import type { MessageKey } from '../../../ui/text.ts';
import type { GameChoice } from '../../activity/protocol.ts';
import { nameOf } from '../names.ts';
import { t } from '../words.ts';

interface Props {
  readonly games: readonly GameChoice[];
  readonly open: (pass: string) => void;
  readonly lookAgain: () => void;
}

export function GameList({ games, open, lookAgain }: Props): JSX.Element {
  return (
    <main class="notice">
      <h1>{t('page.activity.yourGames')}</h1>
      {games.length === 0 && <p role="status">{t('page.activity.noGames')}</p>}
      <div class="actions">
        {games.map((game) => {
          const isYourTurn = 'isYourTurn' in game && game.isYourTurn;
          return (
            <button
              key={game.pass}
              type="button"
              class={isYourTurn ? 'primary' : undefined}
              onClick={() => open(game.pass)}
            >
              {titleOf(game)}
              {isYourTurn && ` · ${t('page.yourTurn')}`}
            </button>
          );
        })}
        {games.length === 0 && (
          <button type="button" onClick={lookAgain}>
            {t('page.activity.retry')}
          </button>
        )}
      </div>
    </main>
  );
}

function titleOf(game: GameChoice): string {
  return 'format' in game
    ? t(`tournament.title.${game.format}` as MessageKey, { game: t('connect4.title') })
    : t('page.activity.versus', { red: nameOf(game.red), black: nameOf(game.black) });
}
