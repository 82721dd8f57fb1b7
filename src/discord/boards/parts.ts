import type { Logger } from 'pino';
import type { Time } from '../../base/time.ts';
import type { GameStore } from '../../play/game-store.ts';
import type { Store } from '../../store/store.ts';
import type { Ui } from '../../ui/text.ts';
import type { Messages } from '../delivery.ts';
import type { ChatGame } from './chat-game.ts';

/** What it takes to show games in chat. */
export interface ChatParts {
  readonly store: Store;
  readonly games: GameStore<ChatGame>;
  readonly messages: Messages;
  readonly time: Time;
  readonly log: Logger;
  readonly uiFor: (language?: string, boardLanguage?: string) => Ui;
}
