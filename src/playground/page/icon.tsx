import type { JSX } from 'preact';

const PATHS = {
  hash: 'M10 4 8 20M16 4l-2 16M5 9h15M4 15h15',
  thread: 'M5 5h14v11h-8l-4 4v-4H5zM9 9h6M9 12h4',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  at: 'M12 8a4 4 0 1 0 .01 0M16 8v5a2.5 2.5 0 0 0 5 0v-1a9 9 0 1 0-4 7.5',
  group:
    'M9 5a3.5 3.5 0 1 0 .01 0M2 20a7 5 0 0 1 14 0M16 5.5a3.5 3.5 0 0 1 0 6M19 16a5 5 0 0 1 3 4',
  menu: 'M4 6h16M4 12h16M4 18h16',
  clock: 'M12 3a9 9 0 1 0 .01 0M12 7v5l3 2',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  down: 'M12 5v14M6 13l6 6 6-6',
  send: 'M5 12 3 4l18 8-18 8zM5 12h8',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0',
  moon: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z',
  sun: 'M12 8a4 4 0 1 0 .01 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 19l-1.5-1.5M5 19l1.5-1.5M19 5l-1.5 1.5',
  external: 'M14 4h6v6M20 4l-9 9M18 15v5H4V6h5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
