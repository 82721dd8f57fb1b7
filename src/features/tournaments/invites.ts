import { type Context, changed, refuse, type Step } from '../../play/game.ts';
import { countdown } from '../../ui/markdown.ts';
import { text } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { gameOwed, inviteLife, inviteOf, isBusy, withInvite } from './formats/league.ts';
import { advance } from './lifecycle.ts';
import { inviteNotice } from './notices.ts';
import { seedOf, type Tournament } from './state.ts';
import { nameAt } from './words.ts';

/** So that nobody can be pestered. */
const BETWEEN_PINGS_MS = 60 * 60_000;

/** In a league, asks one opponent for a game. It starts if they have asked too. */
export function invite(tournament: Tournament, to: number, { by, now }: Context): Step<Tournament> {
  const { phase, entrants, closesAt = 0 } = tournament;
  const from = seedOf(tournament, by.id);
  const isOpen = formatOf(tournament).isSelfPaced && phase === 'playing' && now < closesAt;
  if (!isOpen || from < 0 || entrants[from]?.left) return refuse('tournament.notPlaying');
  if (!gameOwed(tournament, from, to)) return refuse('league.noGameOwed');
  if (isBusy(tournament, from)) return refuse('league.finishFirst');

  const until = Math.min(now + inviteLife(tournament), closesAt);
  const isAccepted = now < (inviteOf(tournament, to, from)?.until ?? 0);
  const { pingedAt = -Infinity } = inviteOf(tournament, from, to) ?? {};
  const pings = !isAccepted && now - pingedAt >= BETWEEN_PINGS_MS;
  const asked = withInvite(tournament, { from, to, until, ...(pings && { pingedAt: now }) });
  const effects = pings ? [inviteNotice(tournament, from, to, until)] : [];
  const args = { player: nameAt(tournament, to), when: countdown(until) };
  const answer = isAccepted ? 'league.accepted' : pings ? 'league.invited' : 'league.invitedAgain';
  return changed(advance(asked, now, effects), text(answer, args));
}
