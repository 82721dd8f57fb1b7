import type { JSX } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import type { SignedIn } from '../../activity/protocol.ts';
import { LivePage } from '../live-page.tsx';
import { loadWords, t } from '../words.ts';
import { GameList } from './game-list.tsx';
import { Host } from './host.ts';
import { type Failure, Trouble } from './trouble.tsx';

/** The frame has no address to keep a pass in. */
const ignoreMove = (): void => {};

/** The page inside Discord. */
export function openActivity(applicationId: string): JSX.Element {
  return <Activity host={new Host(applicationId)} />;
}

function Activity({ host }: { host: Host }): JSX.Element {
  const [answer, setAnswer] = useState<SignedIn | { failure: Failure }>();
  const [pass, setPass] = useState<string>();
  const signIn = useCallback(
    async (wants: 'game' | 'list'): Promise<void> => {
      setAnswer(undefined);
      const next = await host.signIn();
      if (!('failure' in next)) {
        // Failing that, the device's language stays.
        await loadWords(next.locale).catch(() => {});
        const only = next.games.length === 1 ? next.games[0]?.pass : undefined;
        setPass(wants === 'game' ? (next.launched ?? only) : undefined);
      }
      setAnswer(next);
    },
    [host],
  );
  useEffect(() => void signIn('game'), [signIn]);

  if (!answer) {
    return (
      <main class="notice">
        <p role="status">{t('page.activity.opening')}</p>
      </main>
    );
  }
  const again = (): void => void signIn('game');
  if ('failure' in answer) return <Trouble failure={answer.failure} retry={again} />;
  if (!pass) return <GameList games={answer.games} open={setPass} lookAgain={again} />;
  return (
    <>
      <LivePage key={pass} pass={pass} onMoved={ignoreMove} />
      <nav class="activity">
        <Links host={host} publicUrl={answer.publicUrl} open={setPass} />
        <div class="actions">
          <button type="button" onClick={() => void signIn('list')}>
            {t('page.activity.yourGames')}
          </button>
        </div>
      </nav>
    </>
  );
}

interface LinksProps {
  readonly host: Host;
  readonly publicUrl: string;
  readonly open: (pass: string) => void;
}

/**
 * A frame that follows a link loses Discord. So a game opens in place, and anything else in the
 * person's browser, where the engine's worker is sure to be allowed.
 */
function Links({ host, publicUrl, open }: LinksProps): JSX.Element | null {
  const [unopened, setUnopened] = useState<string>();
  useEffect(() => {
    const follow = (event: MouseEvent): void => {
      const target = event.target as Element;
      if (target.closest('main')) setUnopened(undefined);
      const href = target.closest('a')?.getAttribute('href');
      if (!href) return;
      event.preventDefault();
      const { href: url, hash, pathname } = new URL(href, `${publicUrl}/`);
      if (hash && pathname.endsWith('/play')) open(hash.slice(1));
      else host.openOutside(url).catch(() => setUnopened(url));
    };
    document.addEventListener('click', follow);
    return () => document.removeEventListener('click', follow);
  }, [host, publicUrl, open]);
  return unopened ? <p role="alert">{t('page.activity.linkFailed', { url: unopened })}</p> : null;
}
