import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../words.ts';
import type { Study } from './study.ts';
import type { Refusal } from './use-study.ts';

interface Props {
  readonly study: Study;
  readonly refusal: Refusal | undefined;
  readonly load: (written: string) => void;
}

/** The moves on the board as text, to copy or to replace. A paste outside the field loads at once. */
export function MovesForm({ study, refusal, load }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [written, setWritten] = useState('');
  const [copying, setCopying] = useState<'copied' | 'copyByHand'>();
  useLayoutEffect(() => {
    setWritten(refusal?.written ?? study.moves);
    setCopying(undefined);
  }, [study, refusal]);
  useLayoutEffect(() => {
    const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
      const pasted = clipboardData?.getData('text').trim();
      if (pasted && target !== field.current) load(pasted);
    };
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  });

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(written);
      setCopying('copied');
    } catch {
      // A page on plain HTTP, or in a frame, may have no clipboard.
      field.current?.select();
      setCopying('copyByHand');
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    load(written);
  };
  return (
    <form class="written" onSubmit={submit}>
      <div class="actions">
        <input
          ref={field}
          value={written}
          placeholder={t('analyse.paste')}
          aria-label={t('analyse.paste')}
          aria-invalid={!!refusal}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setWritten(currentTarget.value)}
        />
        <button type="submit">{t('analyse.load')}</button>
        <button type="button" disabled={!written} onClick={() => void copy()}>
          {t('analyse.copy')}
        </button>
      </div>
      <p aria-live="polite">{copying && t(`analyse.${copying}`)}</p>
    </form>
  );
}
