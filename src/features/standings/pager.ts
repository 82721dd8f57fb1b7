import { commandButtonId } from '../../ui/button-id.ts';
import type { Button } from '../../ui/screen.ts';
import type { Translator } from '../../ui/text.ts';

/** Previous and Next, for one of the screens of `/leaderboard`. A single page has neither. */
export function pager(name: string, page: number, pages: number, { t }: Translator): Button[] {
  const turnTo = (label: string, to: number): Button => ({
    id: commandButtonId('leaderboard', name, to),
    label,
    disabled: to < 1 || to > pages,
  });
  return pages > 1
    ? [turnTo(t('button.previous'), page - 1), turnTo(t('button.next'), page + 1)]
    : [];
}
