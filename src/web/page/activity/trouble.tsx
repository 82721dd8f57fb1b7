import type { JSX } from 'preact';
import type { SignInFailure } from '../../activity/protocol.ts';
import { t } from '../words.ts';

export type Failure = SignInFailure | 'noAnswer' | 'declined';

interface Props {
  readonly failure: Failure;
  readonly retry?: () => void;
}

export function Trouble({ failure, retry }: Props): JSX.Element {
  return (
    <main class="notice">
      <h1>Fours</h1>
      <p role="alert">{t(`page.activity.${failure}`)}</p>
      {retry && (
        <div class="actions">
          <button type="button" class="primary" onClick={retry}>
            {t('page.activity.retry')}
          </button>
        </div>
      )}
      <p>{t('page.activity.useLink')}</p>
    </main>
  );
}
