import { commandButtonId } from '../ui/button-id.ts';
import type { Button } from '../ui/screen.ts';
import type { Translator } from '../ui/text.ts';

export const DOWNLOAD = 'download';

/** `of` is a month, or a tournament's id. It answers in private, and leaves the clicked message as it is. */
export function downloadButton(of: string, { t }: Translator): Button {
  return { id: commandButtonId('leaderboard', DOWNLOAD, of), label: t('download.button') };
}
