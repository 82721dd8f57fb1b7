import type { JSX } from 'preact';

export function PingBadge({ count }: { count: number }): JSX.Element | null {
  if (count === 0) return null;
  return (
    <span class="badge" role="img" aria-label={count === 1 ? '1 ping' : `${count} pings`}>
      {count}
    </span>
  );
}
