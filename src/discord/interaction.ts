import type { Place } from '../play/place.ts';
import type { Person } from '../ui/person.ts';
import { type Args, type MessageKey, type Text, text, type Ui } from '../ui/text.ts';
import type { Reply } from './delivery.ts';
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
  /** The member's, and none outside a server. */
  readonly roleIds: readonly string[];
  /** The member's, in this channel. */
  readonly permissions: bigint;
  readonly mayManageServer: boolean;
  /** The first permission that the bot would need to post here by itself. */
  readonly botLacks?: 'viewChannel' | 'sendMessages' | 'sendInThreads';
  readonly botMayMakeThread: boolean;
  /** Discord makes every answer here private, because the server forbids users' own apps. */
  readonly isUnseenByOthers: boolean;
  readonly clicked?: { readonly id: string; readonly isPrivate: boolean };
  /** Discord's own locale for the server, whatever its settings say. */
  readonly serverLocale?: string;
  readonly reply: Reply;
}

/** Nobody else could see an invitation here. */
export function hasNoAudience({ place, isUnseenByOthers }: Interaction): boolean {
  return isUnseenByOthers || (!place.guildId && !place.bot);
}

/** Managers may, and so may holders of the host role. A game's own buttons must read the settings. */
export function mayRunEvents(
  { mayManageServer, roleIds, settings }: Interaction,
  { hostRole }: ServerSettings = settings,
): boolean {
  return mayManageServer || (hostRole !== undefined && roleIds.includes(hostRole));
}

/** Thrown by a command's handler, to tell the player why not. */
export class Refusal extends Error {
  readonly text: Text;

  constructor(key: MessageKey, args?: Args) {
    super(key);
    this.text = text(key, args);
  }
}
