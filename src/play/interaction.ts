import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Person } from '../ui/person.ts';
import type { Screen } from '../ui/screen.ts';
import { type Args, type MessageKey, type Text, text, type Ui } from '../ui/text.ts';
import type { Context } from './game.ts';
import type { GameStore } from './game-store.ts';
import type { Reply } from './messages/delivery.ts';
import type { Place } from './place.ts';
import type { ServerSettings } from './server-settings.ts';

/** A slash command or a click. */
export interface Interaction {
  readonly id: string;
  readonly token: string;
  readonly arrivedAt: number;
  /** When the person acted. */
  readonly madeAt: number;
  readonly by: Person;
  readonly place: Place;
  /** For a private answer, in the person's own language. */
  readonly ui: Ui;
  /** For a message that everyone sees, in the server's language. */
  readonly publicUi: Ui;
  /** Empty outside a server, and for a move, which is spared the read. */
  readonly settings: ServerSettings;
  readonly mayManageServer: boolean;
  /** The first permission that the bot would need to post here by itself. */
  readonly botLacks?: 'viewChannel' | 'sendMessages' | 'sendInThreads';
  readonly botMayMakeThread: boolean;
  /** Discord makes every answer here private, because the server forbids users' own apps. */
  readonly isUnseenByOthers: boolean;
  readonly clicked?: { readonly id: string; readonly isPrivate: boolean };
  /** Discord's own locale for the server, whatever its settings say. */
  readonly serverLocale?: string;
  readonly reply: Reply & {
    /** Answers without changing anything yet. */
    acknowledge(): Promise<void>;
    /** A private word after this process has answered. */
    add(screen: Screen): Promise<void>;
  };
}

/** Nobody else could see an invitation here. */
export function hasNoAudience({ place, isUnseenByOthers }: Interaction): boolean {
  return isUnseenByOthers || (!place.guildId && !place.bot);
}

/** One try at acting on an interaction. It may be repeated, so it has no effect but its writes. */
export interface Attempt {
  readonly transaction: Transaction;
  readonly games: GameStore;
  readonly store: Store;
  readonly interaction: Interaction;
  readonly context: Context;
  /** An earlier try may have been committed, so finding it applied still calls for an answer. */
  readonly isRetry: boolean;
}

/** Thrown to write nothing and tell the player why. */
export class Refusal extends Error {
  readonly text: Text;

  constructor(
    key: MessageKey,
    args?: Args,
    /** The game that stands in the way. */
    readonly url?: string,
  ) {
    super(key);
    this.text = text(key, args);
  }
}
