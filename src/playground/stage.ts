import type { Autoplay } from './autoplay/autoplay.ts';
import type { StandIn } from './discord/stand-in.ts';

/** The moments at which the bot has something to do, the earliest first. */
export interface Wakes {
  due(until: number, limit: number): Promise<readonly { readonly at: number }[]>;
}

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
