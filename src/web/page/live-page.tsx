import type { JSX } from 'preact';
import { Game } from './game.tsx';
import { Tournament } from './tournament.tsx';
import { useLive } from './use-live.ts';
import { pageUrl, t } from './words.ts';

interface Props {
  readonly pass: string;
  /** Hears the pass of each game that a seat moves on to. */
  readonly onMoved: (pass: string) => void;
}

/** Whatever a pass opens. */
export function LivePage({ pass, onMoved }: Props): JSX.Element {
  const [known, act] = useLive(pass, onMoved);
  const { game, tournament, closed, isOffline } = known;
  if (closed) return <Notice words={t(`page.closed.${closed}`)} />;
  return (
    <>
      {isOffline && (
        <p class="offline" role="alert">
          {t('page.offline')}
        </p>
      )}
      {tournament ? (
        <Tournament tournament={tournament} known={known} />
      ) : (
        game && <Game game={game} known={known} act={act} />
      )}
    </>
  );
}

export function Notice({ words }: { words: string }): JSX.Element {
  return (
    <main class="notice">
      <h1>Fours</h1>
      <p role="alert">{words}</p>
      <div class="actions">
        <a href={pageUrl('analyse')}>{t('page.analyse')}</a>
      </div>
    </main>
  );
}
