import type { Option, Services } from '../../discord/command.ts';
import { type Interaction, mayRunEvents, Refusal } from '../../discord/interaction.ts';
import { PACES, type Pace } from '../../discord/server-settings.ts';
import { OPENINGS, termsFrom } from '../../games/two-player/terms.ts';
import { formatOf, formats } from './formats/index.ts';
import type { Plan } from './state.ts';

export type { Plan };

const ARENA_MINUTES = 30;
const LEAGUE_DAYS = 14;
const LONGEST_NAME = 50;

/** The options of `/tournament` that say what is played, as opposed to when. */
export const PLAN_OPTIONS = {
  format: {
    type: 'choice',
    description: 'command.tournament.format',
    required: true,
    choices: formats.map(({ name }) => name),
  },
  name: { type: 'text', description: 'command.tournament.name', maxLength: LONGEST_NAME },
  pace: { type: 'choice', description: 'command.tournament.pace', choices: PACES },
  clock: { type: 'text', description: 'command.connect4.clock' },
  games: { type: 'integer', description: 'command.tournament.games', range: [1, 2] },
  opening: { type: 'choice', description: 'command.tournament.opening', choices: OPENINGS },
  length: { type: 'integer', description: 'command.tournament.length', range: [5, 240] },
  days: { type: 'integer', description: 'command.tournament.days', range: [1, 60] },
} as const satisfies Record<string, Option>;

export interface PlanOptions {
  readonly format?: string;
  readonly name?: string;
  readonly pace?: Pace;
  readonly clock?: string;
  readonly games?: number;
  readonly opening?: (typeof OPENINGS)[number];
  readonly length?: number;
  readonly days?: number;
  readonly closesAt?: number;
}

/** Turns the command's options into a plan, or refuses them. */
export function planFrom(options: PlanOptions, interaction: Interaction, host: Services): Plan {
  const { format = 'knockout', name, pace, opening, length, days } = options;
  const { isTimed, isSelfPaced, usualGames } = formatOf({ format });
  const { games = usualGames } = options;
  if (isTimed && pace === 'daily') throw new Refusal('tournament.dailyArena');
  if (!isTimed && length)
    throw new Refusal(isSelfPaced ? 'league.length' : 'tournament.knockoutLength');
  if (!isSelfPaced && days) throw new Refusal('league.onlyDays');
  if (games === 2 && !usualGames) throw new Refusal('tournament.arenaGames');
  const { settings, botMayMakeThread } = interaction;
  return {
    format,
    name: tidyName(name),
    terms: termsFrom(options, 'blitz', settings, host),
    games: games === 2 ? 2 : undefined,
    isBalanced: (opening ? opening === 'balanced' : games === 2) || undefined,
    minutes: isSelfPaced ? Math.round((days ?? LEAGUE_DAYS) * 24 * 60) : (length ?? ARENA_MINUTES),
    until: options.closesAt,
    mayMakeThread: botMayMakeThread,
    isOfficial: mayRunEvents(interaction),
    hasEventRole: settings.eventRole !== undefined,
  };
}

function tidyName(typed = ''): string | undefined {
  const name = typed.replace(/\s+/g, ' ').trim();
  if (Array.from(name).length > LONGEST_NAME)
    throw new Refusal('tournament.longName', { limit: LONGEST_NAME });
  return name || undefined;
}
