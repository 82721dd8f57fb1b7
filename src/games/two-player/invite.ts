import { hasNoAudience, type Interaction, Refusal } from '../../discord/interaction.ts';
import type { Pace, ServerSettings } from '../../discord/server-settings.ts';
import type { Context } from '../../play/game.ts';
import type { Person } from '../../ui/person.ts';
import { type Invitation, seatComputer, startChallenge } from './challenge.ts';
import type { BoardGame, Challenge, Match, Terms } from './state.ts';

export const FIRST = ['me', 'them', 'random'] as const;
const BLITZ_SECONDS = 180;
const DAILY = { turnSeconds: 24 * 3600, idleSeconds: 24 * 3600, isDaily: true };

/** The options of a command that starts a game for two. A game may offer any of them. */
export interface InviteOptions {
  readonly opponent?: Person & { readonly isBot: boolean };
  readonly first?: Invitation['first'];
  readonly computer?: string;
  readonly pace?: Pace;
  readonly rated?: boolean;
}

interface BotSettings {
  readonly applicationId: string;
  readonly turnSeconds: number;
  readonly idleSeconds: number;
}

/** What a server has set wins over what the host has. */
export function termsFor(
  pace: Pace,
  server: ServerSettings,
  { turnSeconds, idleSeconds }: Terms,
): Terms {
  if (pace === 'daily') return DAILY;
  if (pace === 'blitz') return { turnSeconds: BLITZ_SECONDS, idleSeconds, isBlitz: true };
  return { turnSeconds: server.turnSeconds ?? turnSeconds, idleSeconds };
}

/** Turns a command's options into the way to begin its game, or refuses them. */
export function invite(
  game: BoardGame,
  interaction: Interaction,
  { opponent, first = 'me', computer, pace, rated }: InviteOptions,
  host: BotSettings,
): (context: Context) => Challenge | Match {
  const { by, place, settings } = interaction;
  const isFours = opponent?.id === host.applicationId && game.defaultLevel !== undefined;
  const isAlone = !place.guildId && !place.bot;
  const level = computer ?? (isFours || (isAlone && !opponent) ? game.defaultLevel : undefined);
  const guest = opponent && !isFours ? { id: opponent.id, name: opponent.name } : undefined;
  if (guest?.id === by.id) throw new Refusal('challenge.yourself');
  if (guest && opponent?.isBot) throw new Refusal('challenge.otherBot');
  if (guest && level) throw new Refusal('challenge.twoOpponents');
  if (!level && hasNoAudience(interaction)) throw new Refusal('challenge.nobodyHere');

  // A server's pace is for games between people.
  const times = termsFor(pace ?? (level ? 'live' : (settings.pace ?? 'live')), settings, host);
  const invitation = { guest, first, isFriendly: rated === false || undefined, ...times };
  return (context) => {
    const challenge = startChallenge(invitation, context);
    return level ? seatComputer(challenge, level, context.now) : challenge;
  };
}
