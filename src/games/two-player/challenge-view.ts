import type { ViewContext } from '../../play/game.ts';
import { countdownAndClock, lines, mentionRole, small } from '../../ui/markdown.ts';
import { mention, nameOf, type Person } from '../../ui/person.ts';
import { roleButton } from '../../ui/role-button.ts';
import { type Button, note, type Screen } from '../../ui/screen.ts';
import { type BoardGame, type Challenge, dueAt } from './state.ts';
import { noReminders, paceInWords, seriesInWords } from './words.ts';

/** Ordinary chat text, because a ping inside a framed message reaches a phone without words. */
export function challengeView(boardGame: BoardGame, challenge: Challenge, ui: ViewContext): Screen {
  const { t } = ui;
  const { guest, series, closed, role } = challenge;
  const [host, game] = [nameOf(challenge.host), t(boardGame.words.title)];
  if (closed) {
    return note(
      t(`challenge.${closed}`, {
        host,
        game,
        guest: guest ? nameOf(guest) : '',
        command: boardGame.kind,
      }),
    );
  }
  const [red, black] =
    challenge.hostColour === 'red' ? [challenge.host, guest] : [guest, challenge.host];
  const when = countdownAndClock(dueAt(challenge), challenge.isDaily);
  return {
    mentions: guest ? [guest.id] : [],
    roleMentions: role ? [role] : undefined,
    blocks: [
      lines(
        guest
          ? t(series ? 'challenge.toRematch' : 'challenge.toGuest', {
              guest: mention(guest),
              host,
              game,
            })
          : [t('challenge.toAnyone', { host, game }), role && mentionRole(role)].join(' ').trim(),
        series && red && black && ui.say(seriesInWords(nameOf(red), nameOf(black), series)),
        formatInWords(challenge, ui),
        `${ui.draw(boardGame.chip('red'))} ${openerInWords(challenge, red, ui)}`,
        small(t(challenge.isFriendly ? 'challenge.friendly' : 'challenge.rated', { when })),
        noReminders(challenge, ui),
        challenge.isLapsing && t('challenge.lapsing', { host }),
      ),
      ...buttonsOf(boardGame, challenge, ui),
      // Whoever is pinged can stop that right here, and anyone else can ask for it.
      role ? [roleButton('challenge', ui)] : [],
    ],
  };
}

function formatInWords({ games, openings }: Challenge, { t }: ViewContext): string | undefined {
  if (games) return t(openings ? 'challenge.balancedMatch' : 'challenge.emptyMatch', { games });
  return openings && t('challenge.balancedGame');
}

/** After an opening, red need not be the one to go first. */
function openerInWords(challenge: Challenge, red: Person | undefined, { t }: ViewContext): string {
  const { colourBy, openings } = challenge;
  const pace = paceInWords(challenge);
  if (!red) return t(openings ? 'challenge.anyoneRed' : 'challenge.anyoneFirst', { pace });
  const player = nameOf(red);
  if (colourBy === 'turn') return t('challenge.redByTurn', { player, pace });
  return t(openings ? 'challenge.playerRed' : 'challenge.playerFirst', { player, pace });
}

function buttonsOf(
  { defaultLevel }: BoardGame,
  { guest, isLapsing }: Challenge,
  { t, buttonId }: ViewContext,
): Button[][] {
  const accept: Button = { id: buttonId('accept'), label: t('challenge.accept'), style: 'success' };
  const cancel = { id: buttonId('cancel'), label: t('button.cancel') };
  if (guest) {
    return [
      [accept, { id: buttonId('decline'), label: t('challenge.decline'), style: 'danger' }, cancel],
    ];
  }
  const computer = isLapsing
    ? { id: buttonId('meanwhile'), label: t('challenge.meanwhile') }
    : { id: buttonId('computer'), label: t('challenge.playComputer') };
  const alone = defaultLevel ? [computer] : [];
  if (!isLapsing) return [[accept, ...alone, cancel]];
  return [
    [accept, cancel],
    [{ id: buttonId('keep'), label: t('challenge.keep'), style: 'primary' }, ...alone],
  ];
}
