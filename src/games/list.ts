import { connect4 } from './connect4/index.ts';
import { dice } from './dice/index.ts';
import type { Game } from './game.ts';

export const games: readonly [Game, ...Game[]] = [connect4, dice];

export function gameOfKind(kind: string): Game | undefined {
  return games.find((game) => game.kind === kind);
}
