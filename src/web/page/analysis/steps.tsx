import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../words.ts';
import { goToPly, type Study, switchVariation } from './study.ts';
import type { Change } from './use-study.ts';

const STEPS = [
  { name: 'first', key: 'Home', icon: 'M7 5v14M18 5l-7 7 7 7', to: () => 0 },
  { name: 'back', key: 'ArrowLeft', icon: 'M15 5l-7 7 7 7', to: (ply: number) => ply - 1 },
  { name: 'next', key: 'ArrowRight', icon: 'M9 5l7 7-7 7', to: (ply: number) => ply + 1 },
  { name: 'last', key: 'End', icon: 'M17 5v14M6 5l7 7-7 7', to: () => Number.POSITIVE_INFINITY },
] as const;

function afterKey(study: Study, key: string): Study {
  if (key === 'ArrowUp') return switchVariation(study, -1);
  if (key === 'ArrowDown') return switchVariation(study, 1);
  const step = STEPS.find((one) => one.key === key);
  return step ? goToPly(study, step.to(study.moves.length)) : study;
}

/** Buttons and keys that move through the study. */
export function Steps({ study, change }: { study: Study; change: Change }): JSX.Element {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (target instanceof HTMLInputElement || ctrlKey || metaKey || altKey) return;
      // Where there is no variation to switch to, up and down still scroll.
      if (afterKey(study, key) === study) return;
      event.preventDefault();
      change((latest) => afterKey(latest, key));
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    <div class="actions steps">
      {STEPS.map(({ name, key, icon }) => (
        <button
          key={name}
          type="button"
          title={t(`analyse.step.${name}`)}
          aria-label={t(`analyse.step.${name}`)}
          aria-keyshortcuts={key}
          aria-disabled={afterKey(study, key).moves === study.moves}
          onClick={() => change((latest) => afterKey(latest, key))}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}
