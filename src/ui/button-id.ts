// These verbs mean the same in every game, and never reach its `parseAction`.
export const MOVE_DOWN = 'move-down';
export const REMATCH = 'rematch';
export const OPEN_PAGE = 'open-page';
export const LAUNCH = 'launch';
/** Ends a button that posts a private game, so that even a late answer to it is private. */
export const PRIVATE = 'private';
/** Goes before the verb of a button that stands on another game's message. */
export const REMOTE = 'remote';

/** A game's button is `command:gameId:verb:...`, which routes a click with nothing held in memory. */
export interface GameButton {
  readonly command: string;
  readonly gameId: string;
  readonly words: readonly string[];
}

export function formatButtonId(
  command: string,
  gameId: string,
  words: readonly (string | number)[],
): string {
  return `${command}:${gameId}:${words.join(':')}`;
}

export function parseButtonId(customId: string): GameButton | undefined {
  const [command, gameId = '', ...words] = customId.split(':');
  return command && /^\d{1,20}$/.test(gameId) ? { command, gameId, words } : undefined;
}

export function postsNewMessage({ words }: GameButton): boolean {
  return words[0] === MOVE_DOWN || words[0] === REMATCH;
}

export function opensPage({ words }: GameButton): boolean {
  return words[0] === OPEN_PAGE || words[0] === LAUNCH;
}

/** A button whose click goes to a command's `onClick` is `/command:...`, and needs no stored game. */
export function commandButtonId(command: string, ...words: (string | number)[]): string {
  return [`/${command}`, ...words].join(':');
}

export function parseCommandButtonId(
  customId: string,
): { command: string; words: string[] } | undefined {
  const [command = '', ...words] = customId.slice(1).split(':');
  return customId.startsWith('/') ? { command, words } : undefined;
}

/** A button's word as a whole number in a range, if it is one. */
export function wholeNumber(
  word: string | undefined,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
): number | undefined {
  const value = /^\d+$/.test(word ?? '') ? Number(word) : Number.NaN;
  return value >= min && value <= max ? value : undefined;
}
