import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import { shardOf } from '../snowflake.ts';

const MAX_REPLAY = 1000;
const RESUME_WINDOW_MS = 3 * 60 * 1000;
const GUILDS_INTENT = 1 << 0;

/** One identified shard. It outlives its socket for a while, collecting events for a resume. */
export class Session {
  readonly id = randomUUID().replaceAll('-', '');
  readonly wantsGuilds: boolean;
  socket: WebSocket | undefined;
  private detachedAt = 0;
  private sequence = 0;
  /** The latest frames, delivered or not: an abrupt drop can lose some that were sent. */
  private readonly recent: string[] = [];

  constructor(
    readonly shardId: number,
    private readonly shardCount: number,
    intents: number,
  ) {
    this.wantsGuilds = (intents & GUILDS_INTENT) !== 0;
  }

  serves(guildId: string | undefined): boolean {
    return shardOf(guildId, this.shardCount) === this.shardId;
  }

  /** Takes its data as JSON, so that an event for several sessions is serialized once. */
  dispatch(event: string, json: string): void {
    const frame = `{"op":0,"t":"${event}","s":${++this.sequence},"d":${json}}`;
    if (this.recent.push(frame) > MAX_REPLAY) this.recent.shift();
    this.socket?.send(frame);
  }

  detach(): void {
    this.socket = undefined;
    this.detachedAt = Date.now();
  }

  isAbandoned(): boolean {
    return !this.socket && Date.now() - this.detachedAt > RESUME_WINDOW_MS;
  }

  /** Replays everything after `lastSeen`, or returns false when that is no longer possible. */
  resume(socket: WebSocket, lastSeen: number): boolean {
    const missed = this.sequence - lastSeen;
    if (this.isAbandoned() || missed < 0 || missed > this.recent.length) return false;
    this.socket?.terminate();
    this.socket = socket;
    for (const frame of this.recent.slice(this.recent.length - missed)) socket.send(frame);
    this.dispatch('RESUMED', '{}');
    return true;
  }
}
