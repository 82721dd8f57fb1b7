import { formatButtonId, MOVE_DOWN, REMATCH } from '../games/button-id.ts';
import type { Canvas } from '../games/game.ts';
import type { Button, Sprite } from '../games/screen.ts';
import type { Table } from './table.ts';

export type DrawSprite = (sprite: Sprite) => string;

export function moveDownButton({ game, id }: Table): Button {
  return { id: formatButtonId(game.kind, id, [MOVE_DOWN]), label: 'Move down' };
}

export function canvasFor(table: Table, draw: DrawSprite): Canvas {
  const buttonId: Canvas['buttonId'] = (...words) =>
    formatButtonId(table.game.kind, table.id, words);
  return {
    gameId: table.id,
    canRemind: table.place.bot === undefined,
    ratings: table.ratings,
    draw,
    buttonId,
    moveDown: moveDownButton(table),
    rematch: { id: buttonId(REMATCH), label: 'Rematch', style: 'success' },
  };
}
