import { Pace } from './pace.ts';
import type { Draft } from './store.ts';
import { Transaction } from './transaction.ts';

/** About what one write takes on the line, besides its own words. */
const WRITE_BYTES = 100;

interface Write {
  readonly bucket: number;
  readonly bytes: number;
  addTo(change: Transaction): void;
}

/** Nobody else sees a draft, so a large change can go to it in pieces that the line can carry. */
export class DraftWriter {
  private readonly pace = new Pace();

  constructor(private readonly draft: Draft) {}

  /** `onStep` hears what share of the changes has been written. */
  async write(changes: readonly Transaction[], onStep?: (share: number) => void): Promise<void> {
    const writes = changes.flatMap(writesOf);
    const step = new Map<number, Transaction>();
    let bytes = 0;
    for (const [at, write] of writes.entries()) {
      const piece = step.get(write.bucket) ?? new Transaction(this.draft, write.bucket);
      step.set(write.bucket, piece);
      write.addTo(piece);
      bytes += write.bytes + WRITE_BYTES;
      if (bytes < this.pace.bytes && at < writes.length - 1) continue;
      await this.pace.step(bytes, () => this.commitAll([...step.values()]));
      onStep?.((at + 1) / writes.length);
      step.clear();
      bytes = 0;
    }
  }

  /** Waits for every piece even if one fails, so that none lands after the draft is removed. */
  private async commitAll(pieces: readonly Transaction[]): Promise<void> {
    const commits = pieces.map((piece) => this.draft.commit(piece.bucket, piece));
    await Promise.allSettled(commits);
    await Promise.all(commits);
  }
}

function writesOf({ bucket, documents, wakes, ranks }: Transaction): Write[] {
  const write = (bytes: number, addTo: Write['addTo']): Write => ({ bucket, bytes, addTo });
  return [
    ...[...documents].map(([key, text]) =>
      write(key.length + (text?.length ?? 0), (change) => change.documents.set(key, text)),
    ),
    ...[...wakes].map(([key, at]) => write(key.length, (change) => change.wake(key, at))),
    ...ranks.map((rank) =>
      write(rank.ranking.length + rank.member.length, (change) => change.ranks.push(rank)),
    ),
  ];
}
