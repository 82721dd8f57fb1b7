import type { Today } from '../base/calendar.ts';
import type { DocumentKind } from '../store/document.ts';
import type { Block } from '../ui/screen.ts';
import type { Ui } from '../ui/text.ts';

/** A part of `/stats` that comes from a game's own document about the player. */
export interface StatsSection<T extends object = object> {
  /** The kind of game whose totals it follows. Without one, it comes after all games. */
  readonly after?: string;
  readonly kind: DocumentKind<T>;
  keyOf(scope: string, userId: string): string;
  view(value: T, ui: Ui, now: number, playerId: string, today: Today): Block[];
}
