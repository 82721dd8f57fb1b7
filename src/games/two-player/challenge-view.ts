import type { ViewContext } from '../../play/game.ts';
import { countdownAndClock, lines, small } from '../../ui/markdown.ts';
import { mention, nameOf } from '../../ui/person.ts';
import { type Button, note, type Screen } from '../../ui/screen.ts';
import { type BoardGame, type Challenge, dueAt } from './state.ts';
import { noReminders, paceInWords, seriesInWords } from './words.ts';

/** Ordinary chat text, because a ping inside a framed message reaches a phone without words. */
export function challengeView(boardGame: BoardGame, challenge: Challenge, ui: ViewContext): Screen {
  const { t, buttonId } = ui;
  const { guest, series, closed } = challenge;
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
  const pace = paceInWords(challenge);
  const opener = red
    ? t('challenge.playerFirst', { player: nameOf(red), pace })
    : t('challenge.anyoneFirst', { pace });
  const when = countdownAndClock(dueAt(challenge), challenge.isDaily);

  const buttons: Button[] = [
    { id: buttonId('accept'), label: t('challenge.accept'), style: 'success' },
  ];
  if (guest) {
    buttons.push({ id: buttonId('decline'), label: t('challenge.decline'), style: 'danger' });
  } else if (boardGame.defaultLevel) {
    buttons.push({ id: buttonId('computer'), label: t('challenge.playComputer') });
  }
  return {
    mentions: guest ? [guest.id] : [],
    blocks: [
      lines(
        guest
          ? t(series ? 'challenge.toRematch' : 'challenge.toGuest', {
              guest: mention(guest),
              host,
              game,
            })
          : t('challenge.toAnyone', { host, game }),
        series && red && black && ui.say(seriesInWords(nameOf(red), nameOf(black), series)),
        `${ui.draw(boardGame.chip('red'))} ${opener}`,
        small(t(challenge.isFriendly ? 'challenge.friendly' : 'challenge.rated', { when })),
        noReminders(challenge, ui),
      ),
      [...buttons, { id: buttonId('cancel'), label: t('button.cancel') }],
    ],
  };
}
