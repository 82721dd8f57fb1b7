import { type JSX, render } from 'preact';
import { Trouble } from './activity/trouble.tsx';
import { LivePage, Notice } from './live-page.tsx';
import { loadWords, t } from './words.ts';

/** So that a reload opens the game that the seat has moved to. */
function rememberPass(pass: string): void {
  history.replaceState(null, '', `#${pass}`);
}

function inBrowser(): JSX.Element {
  // A link to another game differs only after the `#`.
  addEventListener('hashchange', () => location.reload());
  const pass = location.hash.slice(1);
  if (!pass) return <Notice words={t('page.welcome')} />;
  return <LivePage pass={pass} onMoved={rememberPass} />;
}

/** Discord's SDK is larger than all the rest, so it is fetched only here. */
async function inDiscord(): Promise<JSX.Element> {
  const { application = '', activity } = document.documentElement.dataset;
  if (activity !== 'on') return <Trouble failure="off" />;
  return import('./activity/activity.tsx')
    .then(({ openActivity }) => openActivity(application))
    .catch(() => <Trouble failure="unreachable" />);
}

await loadWords();
const isInDiscord = new URLSearchParams(location.search).has('frame_id');
render(isInDiscord ? await inDiscord() : inBrowser(), document.body);
