import { Refusal } from '../../discord/interaction.ts';
import type { Pace, ServerSettings } from '../../discord/server-settings.ts';
import { CLOCK_LIMITS, isWithinLimits, readClock } from './clock.ts';
import { DAILY, type Terms } from './state.ts';

export const OPENINGS = ['empty', 'balanced'] as const;
const BLITZ_SECONDS = 180;

type HostTimes = Pick<Terms, 'turnSeconds' | 'idleSeconds'>;

/** What a server has set wins over what the host has. */
export function termsFor(
  pace: Pace,
  server: ServerSettings,
  { turnSeconds, idleSeconds }: HostTimes,
): Terms {
  if (pace === 'daily') return DAILY;
  if (pace === 'blitz') return { turnSeconds: BLITZ_SECONDS, idleSeconds, isBlitz: true };
  return { turnSeconds: server.turnSeconds ?? turnSeconds, idleSeconds };
}

/** Turns a command's `pace` and `clock` into terms, or refuses them. */
export function termsFrom(
  { pace, clock: written }: { readonly pace?: Pace; readonly clock?: string },
  defaultPace: Pace,
  server: ServerSettings,
  host: HostTimes,
): Terms {
  if (written === undefined) return termsFor(pace ?? defaultPace, server, host);
  if (pace && pace !== 'blitz') throw new Refusal('clock.withPace');
  const clock = readClock(written);
  if (!clock || !isWithinLimits(clock)) {
    const { minutes, increment } = CLOCK_LIMITS;
    throw new Refusal('clock.form', { least: minutes[0], most: minutes[1], seconds: increment[1] });
  }
  const { bankSeconds: turnSeconds, incrementSeconds } = clock;
  return { ...termsFor('blitz', server, host), turnSeconds, incrementSeconds };
}
