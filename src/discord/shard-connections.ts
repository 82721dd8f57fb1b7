import type { Time } from '../base/time.ts';
import type { Place } from '../play/place.ts';
import { type Connections, LONGEST_GAP_MS, type Span } from '../play/uptime.ts';

/** Discord closes a connection that sends more than 120 times a minute. */
const HEARTBEAT_EVERY_MS = 600;

interface Connection extends Span {
  readonly heartbeat?: { readonly sentAt: number; readonly isAnswered: boolean };
}

/** Knows for how long each of this process's shards has been carrying clicks. */
export class ShardConnections implements Connections {
  private readonly shards = new Map<number, Connection>();

  constructor(
    private readonly time: Time,
    private readonly shardCount: number,
  ) {}

  /** The gateway sets this. Each answer must be reported to `shardAnswered`. */
  sendHeartbeat: (shard: number) => void = () => {};

  get count(): number {
    return this.shards.size;
  }

  get lastBeganAt(): number {
    return Math.max(0, ...[...this.shards.values()].map(({ since }) => since));
  }

  shardUp(shard: number): void {
    const now = this.time.now();
    if (!this.shards.has(shard)) this.shards.set(shard, { since: now, until: now });
  }

  shardDown(shard: number): void {
    this.shards.delete(shard);
  }

  /** A silent connection looks open for over a minute, so only an answer proves anything. */
  shardAnswered(shard: number): void {
    const connection = this.shards.get(shard);
    if (!connection) return;
    const { heartbeat, since } = connection;
    const now = this.time.now();
    const wasSilent = heartbeat?.isAnswered === false && now - heartbeat.sentAt > LONGEST_GAP_MS;
    this.shards.set(shard, {
      since: wasSilent ? now : since,
      until: now,
      heartbeat: heartbeat && { ...heartbeat, isAnswered: true },
    });
  }

  spanOf(place: Place): Span | undefined {
    return this.shards.get(this.shardOf(place));
  }

  askForProof(place: Place): number {
    const [shard, now] = [this.shardOf(place), this.time.now()];
    const connection = this.shards.get(shard);
    const last = connection?.heartbeat;
    if (last && (!last.isAnswered || now - last.sentAt < HEARTBEAT_EVERY_MS)) return last.sentAt;
    if (connection) {
      this.shards.set(shard, { ...connection, heartbeat: { sentAt: now, isAnswered: false } });
      this.sendHeartbeat(shard);
    }
    return now;
  }

  private shardOf({ guildId }: Place): number {
    return Number((BigInt(guildId ?? 0) >> 22n) % BigInt(this.shardCount));
  }
}
