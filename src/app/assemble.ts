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
import type { Credentials } from '../web/activity/oauth.ts';
import { SignIn } from '../web/activity/sign-in.ts';
import { Live } from '../web/live/live.ts';
import { type Passes, pageLinks } from '../web/live/passes.ts';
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
  /** Set where the host serves the board page. */
  readonly page?: {
    readonly url: string;
    readonly passes: Passes;
    readonly activity?: Credentials;
  };
}

export interface Assembly {
  readonly router: Pick<Router<never>, 'hear' | 'drain'>;
  readonly sweeper: Pick<Sweeper<never>, 'start' | 'stop' | 'overdue'>;
  readonly play: Play<ChatGame>;
  readonly connections: ShardConnections;
  readonly uptime: Uptime;
  readonly jobs: JobRunner;
  readonly live: Live | undefined;
  readonly signIn: SignIn | undefined;
}

export function assemble(outside: Outside): Assembly {
  const { api, engine, time, draw, applicationId, shardCount, page } = outside;
  const connections = new ShardConnections(time, shardCount);
  const parts = {
    ...outside,
    kinds,
    records,
    games: gameStore,
    queue: new Queue(),
    pages: page && { ...pageLinks(page.url, page.passes), hasActivity: !!page.activity },
    uptime: new Uptime(time, connections),
    messages: createMessages(api, applicationId, time),
    uiFor: (locale?: string, boardLocale?: string): Ui => ({
      ...translatorFor(locale, boardLocale),
      draw,
      hasPage: page !== undefined,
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
    live:
      page &&
      new Live({ ...parts, play, passes: page.passes, paint: (game) => paint(parts, game) }),
    signIn:
      page?.activity && new SignIn({ ...parts, passes: page.passes }, page.url, page.activity),
    sweeper: new Sweeper(kinds, { ...parts, play, jobs }),
    router: new Router(commands, { ...parts, play: new ChatPlay(play, parts) }),
  };
}
