import type { Store } from '../store/store.ts';
import type { Autoplay } from './autoplay/autoplay.ts';
import type { StandIn } from './discord/stand-in.ts';

export type Wakes = Pick<Store, 'due'>;

/** What the page shows and acts on. */
export interface Stage {
  readonly standIn: StandIn;
  readonly autoplay: Autoplay;
  /** Known once the bot has started. */
  wakes?: Wakes;
}

/** Hears of every change to either part. Returns its own remover. */
export function onChange({ standIn, autoplay }: Stage, listener: () => void): () => void {
  const stop = standIn.onChange(listener);
  autoplay.on('switched', listener);
  return () => {
    stop();
    autoplay.off('switched', listener);
  };
}
