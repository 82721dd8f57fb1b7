import { TOURNAMENT } from '../../features/tournaments/games.ts';
import type { Tournament } from '../../features/tournaments/state.ts';
import { connect4BoardGame, type Match } from '../../games/connect4/state.ts';
import { NEXT_GAME_PAUSE_MS } from '../../games/two-player/next-game.ts';
import { standingOf } from '../../games/two-player/standing.ts';
import type { Challenge } from '../../games/two-player/state.ts';
import { childId } from '../../play/reports.ts';
import { gameIdOf, type StoredGame } from '../../play/stored-game.ts';
import type { LiveParts } from './parts.ts';
import type { FromBot } from './protocol.ts';
import { gameSnapshot, tournamentSnapshot } from './snapshots.ts';

export type Send = (text: string) => void;

type Topic = number | 'own' | 'moved';

/** All who watch one game. What they are sent is made once, however many they are. */
interface Room {
  readonly watchers: Set<Send>;
  /** The latest message about the game, and about each of a tournament's boards, for a newcomer. */
  readonly latest: Map<Topic, (now: number) => FromBot>;
  readonly boards: Map<number, () => void>;
  readonly stops: (() => void)[];
}

export function matchIn(game: StoredGame | undefined): Match | undefined {
  const state =
    game?.kind === connect4BoardGame.kind ? (game.state as Challenge | Match) : undefined;
  return state?.phase === 'match' ? state : undefined;
}

export function tournamentIn(game: StoredGame | undefined): Tournament | undefined {
  return game?.kind === TOURNAMENT ? (game.state as Tournament) : undefined;
}

/** How long a page stays at the game that has ended, before a match's next one begins. */
export function waitFor(next: Match, now: number): number {
  return next.leg ? Math.min(next.since - now, NEXT_GAME_PAUSE_MS) : 0;
}

export class Rooms {
  private readonly rooms = new Map<string, Room>();

  constructor(private readonly parts: Pick<LiveParts, 'play' | 'passes' | 'time'>) {}

  /** Returns the way to leave. */
  join(scope: string, gameId: string, send: Send): () => void {
    const name = `${scope}:${gameId}`;
    const room = this.rooms.get(name) ?? this.open(scope, gameId);
    this.rooms.set(name, room);
    room.watchers.add(send);
    for (const message of room.latest.values())
      send(JSON.stringify(message(this.parts.time.now())));
    return () => {
      if (!room.watchers.delete(send) || room.watchers.size > 0) return;
      this.rooms.delete(name);
      for (const stop of [...room.stops, ...room.boards.values()]) stop();
    };
  }

  /** One viewer's message about a game. */
  messageAbout(
    scope: string,
    stored: StoredGame,
    match: Match,
    viewerId?: string,
  ): (now: number) => FromBot {
    const game = gameSnapshot(match, stored.ratings, viewerId);
    const parentId = gameIdOf(stored.parent ?? '');
    // A watcher was given this one game, and not its tournament.
    const tournamentPass =
      viewerId && parentId && this.parts.passes.write({ scope, gameId: parentId });
    return (now) => ({ type: 'game', now, game, tournamentPass });
  }

  private open(scope: string, gameId: string): Room {
    const room: Room = { watchers: new Set(), latest: new Map(), boards: new Map(), stops: [] };
    this.show(room, scope, gameId);
    return room;
  }

  /** It follows a match on from any game that it saw being played. */
  private show(room: Room, scope: string, gameId: string): void {
    let isFollowing = room.latest.has('moved');
    const stop = this.parts.play.watch(scope, gameId, (stored) => {
      const [match, tournament] = [matchIn(stored), tournamentIn(stored)];
      if (stored && match) {
        this.tell(room, 'own', this.messageAbout(scope, stored, match));
        isFollowing ||= stored.endedAt === undefined;
        const goesOn = standingOf(connect4BoardGame, match)?.type === 'goesOn';
        if (isFollowing && goesOn && stored.rematchId) this.moveSoon(room, scope, stored.rematchId);
        return;
      }
      if (!tournament) return this.tell(room, 'own', () => ({ type: 'closed', because: 'gone' }));
      const snapshot = tournamentSnapshot(tournament);
      this.tell(room, 'own', (now) => ({ type: 'tournament', now, tournament: snapshot }));
      this.watchBoards(room, scope, gameId, snapshot.live);
    });
    room.stops.push(stop);
  }

  private moveSoon(room: Room, scope: string, gameId: string): void {
    const { time, passes } = this.parts;
    const cancel = time.after(NEXT_GAME_PAUSE_MS, () => {
      for (const stop of room.stops.splice(0)) stop();
      room.latest.clear();
      const pass = passes.write({ scope, gameId });
      this.tell(room, 'moved', () => ({ type: 'moved', pass }));
      this.show(room, scope, gameId);
    });
    room.stops.push(cancel);
  }

  private watchBoards(room: Room, scope: string, parentId: string, live: readonly number[]): void {
    for (const [number, stop] of room.boards) {
      if (live.includes(number)) continue;
      stop();
      room.boards.delete(number);
      room.latest.delete(number);
    }
    for (const number of live.filter((each) => !room.boards.has(each))) {
      const gameId = childId(parentId, number);
      const pass = this.parts.passes.write({ scope, gameId });
      const stop = this.parts.play.watch(scope, gameId, (stored) => {
        const match = matchIn(stored);
        const game = match && gameSnapshot(match, stored?.ratings);
        if (game) this.tell(room, number, (now) => ({ type: 'board', now, number, game, pass }));
      });
      room.boards.set(number, stop);
    }
  }

  private tell(room: Room, about: Topic, message: (now: number) => FromBot): void {
    room.latest.set(about, message);
    const text = JSON.stringify(message(this.parts.time.now()));
    for (const send of room.watchers) send(text);
  }
}
