export const MOVE_DOWN = 'move-down';
export const REMATCH = 'rematch';

/** A game's button is `kind:gameId:verb:...`, which routes a click with nothing held in memory. */
export interface GameButton {
  readonly kind: string;
  readonly gameId: string;
  readonly words: readonly string[];
}

export function formatButtonId(
  kind: string,
  gameId: string,
  words: readonly (string | number)[],
): string {
  return `${kind}:${gameId}:${words.join(':')}`;
}

export function parseButtonId(customId: string): GameButton | undefined {
  const [kind, gameId = '', ...words] = customId.split(':');
  return kind && /^\d{1,20}$/.test(gameId) ? { kind, gameId, words } : undefined;
}

export function postsNewMessage({ words }: GameButton): boolean {
  return words[0] === MOVE_DOWN || words[0] === REMATCH;
}
