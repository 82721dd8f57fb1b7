import type { Meter } from '../base/meter.ts';
import type { Api } from '../discord/api.ts';
import type { ChatGame } from '../discord/boards/chat-game.ts';
import { ChatPlay } from '../discord/boards/chat-play.ts';
import { paint } from '../discord/boards/paint.ts';
import { createMessages } from '../discord/messages.ts';
import { Router } from '../discord/router.ts';
import { ShardConnections } from '../discord/shard-connections.ts';
import { prepareStart } from '../features/tournaments/prepare.ts';
import type { Match } from '../games/connect4/state.ts';
import type { EngineClient } from '../games/connect4/worker/client.ts';
import { think } from '../games/connect4/worker/think.ts';
import type { Roll } from '../play/game.ts';
import { Play } from '../play/play.ts';
import { Queue } from '../play/queue.ts';
import { Uptime } from '../play/uptime.ts';
import type { JobParts } from '../scheduler/jobs/parts.ts';
import { JobRunner } from '../scheduler/jobs/runner.ts';
import { Sweeper } from '../scheduler/sweeper.ts';
import type { Ui } from '../ui/text.ts';
import { translatorFor } from '../ui/translator.ts';
import { gameStore, kinds, records } from './documents.ts';
import { commands } from './games.ts';

/** All that the bot needs from the outside world, real or simulated. */
export interface Outside extends Omit<JobParts, 'kinds' | 'records'> {
  readonly api: Api;
  readonly engine: EngineClient;
  readonly roll: Roll;
  readonly meter: Meter;
  readonly draw: Ui['draw'];
  readonly applicationId: string;
  readonly shardCount: number;
  readonly turnSeconds: number;
  readonly idleSeconds: number;
}

export interface Assembly {
  readonly router: Pick<Router<never>, 'hear' | 'drain'>;
  readonly sweeper: Pick<Sweeper<never>, 'start' | 'stop' | 'overdue'>;
  readonly play: Play<ChatGame>;
  readonly connections: ShardConnections;
  readonly uptime: Uptime;
  readonly jobs: JobRunner;
}

export function assemble(outside: Outside): Assembly {
  const { api, engine, time, draw, applicationId, shardCount } = outside;
  const connections = new ShardConnections(time, shardCount);
  const parts = {
    ...outside,
    kinds,
    records,
    games: gameStore,
    queue: new Queue(),
    uptime: new Uptime(time, connections),
    messages: createMessages(api, applicationId, time),
    uiFor: (locale?: string, boardLocale?: string): Ui => ({
      ...translatorFor(locale, boardLocale),
      draw,
    }),
  };
  const play = new Play<ChatGame>({
    ...parts,
    show: (game) => paint(parts, game),
    thinkers: {
      connect4: ({ state }) => think(engine, state as Match),
      tournament: (game) => prepareStart(parts, game),
    },
  });
  const jobs = new JobRunner(parts);
  return {
    connections,
    uptime: parts.uptime,
    play,
    jobs,
    sweeper: new Sweeper(kinds, { ...parts, play, jobs }),
    router: new Router(commands, { ...parts, play: new ChatPlay(play, parts) }),
  };
}
