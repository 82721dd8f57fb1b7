import type { Logger } from 'pino';
import type { Time } from '../../base/time.ts';
import type { ChatGame } from '../../discord/boards/chat-game.ts';
import type { Roll } from '../../play/game.ts';
import type { GameStore } from '../../play/game-store.ts';
import type { Play } from '../../play/play.ts';
import type { Uptime } from '../../play/uptime.ts';
import type { Store } from '../../store/store.ts';
import type { Passes } from './passes.ts';

/** What the page's side of the bot works with. */
export interface LiveParts {
  readonly play: Play<ChatGame>;
  readonly games: GameStore<ChatGame>;
  readonly store: Store;
  readonly passes: Passes;
  readonly uptime: Uptime;
  readonly time: Time;
  readonly roll: Roll;
  readonly log: Logger;
  /** Makes chat show a game that was just committed. */
  paint(game: ChatGame): Promise<void>;
}
