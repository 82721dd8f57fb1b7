import type { Api } from '../discord/api.ts';
import { createMessages } from '../discord/messages.ts';
import { Router } from '../discord/router.ts';
import type { EngineClient } from '../games/connect4/engine/client.ts';
import { think } from '../games/connect4/engine/think.ts';
import type { Match } from '../games/connect4/state.ts';
import { type JobParts, JobRunner } from '../jobs/runner.ts';
import { Sweeper } from '../jobs/sweeper.ts';
import type { Meter } from '../meter.ts';
import type { Roll } from '../play/game.ts';
import { Play, type PlayParts } from '../play/play.ts';
import { Uptime } from '../play/uptime.ts';
import { prepareStart } from '../tournaments/prepare.ts';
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
  readonly sweeper: Pick<Sweeper<never>, 'start' | 'stop'>;
  readonly uptime: Uptime;
  readonly jobs: JobRunner;
}

export function assemble(outside: Outside): Assembly {
  const { api, engine, clock, draw, applicationId, shardCount } = outside;
  const shared = {
    ...outside,
    kinds,
    records,
    games: gameStore,
    uptime: new Uptime(clock, shardCount),
    messages: createMessages(api, applicationId, clock),
    uiFor: (locale?: string, boardLocale?: string): Ui => ({
      ...translatorFor(locale, boardLocale),
      draw,
    }),
  };
  const thinkers: PlayParts['thinkers'] = {
    connect4: ({ state }) => think(engine, state as Match),
    tournament: (game) => prepareStart(shared, game),
  };
  const parts = {
    ...shared,
    thinkers,
    play: new Play({ ...shared, thinkers }),
    jobs: new JobRunner(shared),
  };
  return { ...parts, sweeper: new Sweeper(kinds, parts), router: new Router(commands, parts) };
}
