import { hasNoAudience, type Interaction, Refusal } from '../../discord/interaction.ts';
import type { Pace } from '../../discord/server-settings.ts';
import type { Context } from '../../play/game.ts';
import type { Person } from '../../ui/person.ts';
import { type Invitation, seatComputer, startChallenge } from './challenge.ts';
import type { BoardGame, Challenge, Match } from './state.ts';
import { termsFrom } from './terms.ts';

export { termsFor } from './terms.ts';

export const FIRST = ['me', 'them', 'random'] as const;

/** The options of a command that starts a game for two. A game may offer any of them. */
export interface InviteOptions {
  readonly opponent?: Person & { readonly isBot: boolean };
  readonly first?: Invitation['first'];
  readonly computer?: string;
  readonly pace?: Pace;
  readonly clock?: string;
  readonly rated?: boolean;
}

interface BotSettings {
  readonly applicationId: string;
  readonly turnSeconds: number;
  readonly idleSeconds: number;
}

/** Turns a command's options into the way to begin its game, or refuses them. */
export function invite(
  game: BoardGame,
  interaction: Interaction,
  { opponent, first = 'me', computer, pace, clock, rated }: InviteOptions,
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
  const times = termsFrom(
    { pace, clock },
    level ? 'live' : (settings.pace ?? 'live'),
    settings,
    host,
  );
  const invitation = { guest, first, isFriendly: rated === false || undefined, ...times };
  return (context) => {
    const challenge = startChallenge(invitation, context);
    return level ? seatComputer(challenge, level, context.now) : challenge;
  };
}
