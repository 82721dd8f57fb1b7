import { commandButtonId } from '../ui/button-id.ts';
import type { Button } from '../ui/screen.ts';
import type { Translator } from '../ui/text.ts';

export const DOWNLOAD = 'download';

/** It answers in private, and leaves the clicked message as it is. */
export function tournamentDownloadButton(tournamentId: string, { t }: Translator): Button {
  return {
    id: commandButtonId('leaderboard', DOWNLOAD, tournamentId),
    label: t('download.button'),
  };
}
