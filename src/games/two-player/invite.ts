import { hasNoAudience, type Interaction, Refusal } from '../../discord/interaction.ts';
import type { Pace } from '../../discord/server-settings.ts';
import type { Context } from '../../play/game.ts';
import type { Person } from '../../ui/person.ts';
import { type Invitation, rollOpenings, seatComputer, startChallenge } from './challenge.ts';
import type { BoardGame, Challenge, Match } from './state.ts';
import { type OPENINGS, termsFrom } from './terms.ts';

export const FIRST = ['me', 'them', 'random'] as const;
/** Games come in pairs, so that each player has each opening as red. */
const GAMES = [1, 2, 4, 6];

/** The options of a command that starts a game for two. A game may offer any of them. */
export interface InviteOptions {
  readonly opponent?: Person & { readonly isBot: boolean };
  readonly first?: Invitation['first'];
  readonly computer?: string;
  readonly pace?: Pace;
  readonly clock?: string;
  readonly games?: number;
  readonly opening?: (typeof OPENINGS)[number];
  readonly rated?: boolean;
  readonly private?: boolean;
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
  options: InviteOptions,
  host: BotSettings,
): (context: Context) => Challenge | Match {
  const { opponent, first, computer, games = 1, opening, rated, private: isPrivate } = options;
  const { by, place, settings } = interaction;
  const isFours = opponent?.id === host.applicationId && game.defaultLevel !== undefined;
  const isAlone = !place.guildId && !place.bot;
  const level =
    computer ?? (isFours || ((isAlone || isPrivate) && !opponent) ? game.defaultLevel : undefined);
  const guest = opponent && !isFours ? { id: opponent.id, name: opponent.name } : undefined;
  if (guest?.id === by.id) throw new Refusal('challenge.yourself');
  if (guest && opponent?.isBot) throw new Refusal('challenge.otherBot');
  if (guest && level) throw new Refusal('challenge.twoOpponents');
  if (!level && hasNoAudience(interaction)) throw new Refusal('challenge.nobodyHere');
  if (isPrivate && !level) throw new Refusal('challenge.privateAlone');
  if (!GAMES.includes(games)) throw new Refusal('challenge.gamesForm');

  // A server's pace is for games between people.
  const times = termsFrom(options, level ? 'live' : (settings.pace ?? 'live'), settings, host);
  const invitation: Invitation = {
    ...times,
    guest,
    first,
    isFriendly: rated === false || undefined,
    games: games > 1 ? games : undefined,
    isPrivate: isPrivate || undefined,
    role: guest || level ? undefined : settings.challengeRole,
  };
  const isBalanced = opening ? opening === 'balanced' : games > 1;
  return (context) => {
    const openings = isBalanced ? rollOpenings(game, games, context.roll) : undefined;
    const challenge = startChallenge({ ...invitation, openings }, context);
    return level ? seatComputer(challenge, level, context.now) : challenge;
  };
}
