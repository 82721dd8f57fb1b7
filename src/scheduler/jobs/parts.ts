import type { Logger } from 'pino';
import type { Time } from '../../base/time.ts';
import type { RecordKinds } from '../../records/documents.ts';
import type { KindWithHooks } from '../../store/kind-with-hooks.ts';
import type { Store } from '../../store/store.ts';

export interface JobParts {
  readonly store: Store;
  readonly kinds: readonly KindWithHooks[];
  readonly records: RecordKinds;
  readonly time: Time;
  readonly log: Logger;
  /** The ids of all the servers that the bot is in, or a rejection. Never a part of them. */
  listServers(): Promise<ReadonlySet<string>>;
  isInServer(guildId: string): Promise<boolean>;
}
