import type { Logger } from 'pino';
import type { Time } from '../base/time.ts';
import type { Game, Roll } from '../play/game.ts';
import type { GameStore } from '../play/game-store.ts';
import type { Queue } from '../play/queue.ts';
import type { Uptime } from '../play/uptime.ts';
import type { RecordKinds } from '../records/documents.ts';
import type { DocumentKind } from '../store/document.ts';
import type { Store } from '../store/store.ts';
import type { Person } from '../ui/person.ts';
import type { MessageKey } from '../ui/text.ts';
import type { Api } from './api.ts';
import type { ChatGame } from './boards/chat-game.ts';
import type { ChatPlay } from './boards/chat-play.ts';
import type { Messages } from './delivery.ts';
import type { Interaction } from './interaction.ts';
import type { Expected } from './reply.ts';

export interface Services {
  readonly play: ChatPlay;
  readonly games: GameStore<ChatGame>;
  readonly queue: Queue;
  readonly uptime: Uptime;
  readonly records: RecordKinds;
  readonly kinds: readonly DocumentKind[];
  readonly store: Store;
  readonly api: Api;
  readonly messages: Messages;
  readonly time: Time;
  readonly roll: Roll;
  readonly log: Logger;
  readonly applicationId: string;
  readonly turnSeconds: number;
  readonly idleSeconds: number;
}

type Named<Key> = Key extends `choice.${infer Value}` ? Value : never;

export interface OptionValues {
  text: string;
  choice: string;
  /** A choice among the kinds of game, and any further `choices`. */
  game: string;
  /** A choice among the catalogues' languages, and any further `choices`. */
  language: string;
  boolean: boolean;
  integer: number;
  user: Person & { readonly isBot: boolean };
  channel: { readonly id: string; readonly botMayPost: boolean };
  role: { readonly id: string };
}

export interface Suggestion {
  readonly name: string;
  readonly value: string;
}

/** Whoever is typing into an option. */
export type Asker = Pick<Interaction, 'by' | 'place' | 'ui'>;

export interface Option {
  readonly type: keyof OptionValues;
  readonly description: MessageKey;
  readonly required?: boolean;
  /** Each is named in the catalogue as `choice.VALUE`. */
  readonly choices?: readonly Named<MessageKey>[];
  /** An integer's least and greatest value. */
  readonly range?: readonly [number, number];
  readonly maxLength?: number;
  /** Autocomplete for a text. People can still send any other. */
  suggest?(
    typed: string,
    asker: Asker,
    services: Services,
  ): readonly Suggestion[] | Promise<readonly Suggestion[]>;
}

type Options = Readonly<Record<string, Option>>;
type ValueOf<O extends Option> = O extends { type: 'choice'; choices: readonly (infer Choice)[] }
  ? Choice
  : OptionValues[O['type']];

export interface Command<O extends Options = Options, Needs = unknown> {
  readonly name: string;
  readonly description: MessageKey;
  readonly options?: O;
  /** The games that it starts. One has the command's name as its kind. */
  readonly games?: readonly Game[];
  /** Whether the usual answer is for its user only. */
  readonly isPrivate?: boolean;
  /** Whether these options make it so. */
  isPrivateWith?(options: { [Name in keyof O]?: ValueOf<O[Name]> }): boolean;
  readonly isForServers?: boolean;
  /** Discord offers it only in servers, and there only to managers unless the server says otherwise. */
  readonly isForManagers?: boolean;
  run(
    interaction: Interaction,
    options: { [Name in keyof O]?: ValueOf<O[Name]> },
    services: Services & Needs,
  ): Promise<unknown>;
  /** A click on a button made by `commandButtonId`. */
  onClick?(
    interaction: Interaction,
    words: readonly string[],
    services: Services & Needs,
  ): Promise<void>;
  /** How such a click is usually answered, if not by updating the clicked message. */
  expects?(words: readonly string[]): Expected;
}

/** Gives `run` the types of the command's own options. */
export function command<const O extends Options, Needs = unknown>(
  definition: Command<O, Needs>,
): Command<Options, Needs> {
  return definition as Command<Options, Needs>;
}
