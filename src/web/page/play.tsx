import { type JSX, render } from 'preact';
import { Game } from './game.tsx';
import { Tournament } from './tournament.tsx';
import { useLive } from './use-live.ts';
import { loadWords, pageUrl, t } from './words.ts';

/** So that a reload opens the game that the seat has moved to. */
function rememberPass(pass: string): void {
  history.replaceState(null, '', `#${pass}`);
}

function Live({ pass }: { pass: string }): JSX.Element {
  const [known, act] = useLive(pass, rememberPass);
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

function Notice({ words }: { words: string }): JSX.Element {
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

await loadWords();
// A link to another game differs only after the `#`.
addEventListener('hashchange', () => location.reload());
const pass = location.hash.slice(1);
render(pass ? <Live pass={pass} /> : <Notice words={t('page.welcome')} />, document.body);
