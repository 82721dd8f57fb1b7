import type { Option, Services } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import { PACES, type Pace } from '../../discord/server-settings.ts';
import { termsFor } from '../../games/two-player/invite.ts';
import { formatOf, formats } from './formats/index.ts';
import { type Plan, planSchema } from './state.ts';

export { type Plan, planSchema };

const ARENA_MINUTES = 30;
const LONGEST_NAME = 50;

/** The options of `/tournament` that say what is played, as opposed to when. */
export const PLAN_OPTIONS = {
  format: {
    type: 'choice',
    description: 'command.tournament.format',
    required: true,
    choices: formats.map(({ name }) => name),
  },
  name: { type: 'text', description: 'command.tournament.name' },
  pace: { type: 'choice', description: 'command.tournament.pace', choices: PACES },
  length: { type: 'integer', description: 'command.tournament.length', range: [5, 240] },
} as const satisfies Record<string, Option>;

export interface PlanOptions {
  readonly format?: string;
  readonly name?: string;
  readonly pace?: Pace;
  readonly length?: number;
}

/** Turns the command's options into a plan, or refuses them. */
export function planFrom(
  { format = 'knockout', name, pace = 'blitz', length }: PlanOptions,
  { settings, botMayMakeThread, mayManageServer }: Interaction,
  host: Services,
): Plan {
  const { isTimed } = formatOf({ format });
  if (isTimed && pace === 'daily') throw new Refusal('tournament.dailyArena');
  if (!isTimed && length) throw new Refusal('tournament.knockoutLength');
  return {
    format,
    name: tidyName(name),
    terms: termsFor(pace, settings, host),
    minutes: length ?? ARENA_MINUTES,
    mayMakeThread: botMayMakeThread,
    isOfficial: mayManageServer,
  };
}

function tidyName(typed = ''): string | undefined {
  const name = typed.replace(/\s+/g, ' ').trim();
  if ([...name].length > LONGEST_NAME)
    throw new Refusal('tournament.longName', { limit: LONGEST_NAME });
  return name || undefined;
}
