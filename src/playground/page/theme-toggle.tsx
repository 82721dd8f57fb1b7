import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from './icon.tsx';
import { useRemembered } from './remembered.ts';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** The page follows the system's theme until this is pressed. */
export function ThemeToggle(): JSX.Element {
  const [chosen, choose] = useRemembered<'dark' | 'light' | ''>('theme', '');
  const [systemDark, setSystemDark] = useState(prefersDark.matches);

  useEffect(() => {
    const follow = (): void => setSystemDark(prefersDark.matches);
    prefersDark.addEventListener('change', follow);
    return () => prefersDark.removeEventListener('change', follow);
  }, []);

  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen;
  }, [chosen]);

  const dark = chosen ? chosen === 'dark' : systemDark;
  const other = dark ? 'light' : 'dark';
  const label = `Switch to the ${other} theme`;
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      onClick={() => choose(other)}
    >
      <Icon name={dark ? 'sun' : 'moon'} />
    </button>
  );
}
