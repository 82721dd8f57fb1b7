// The new messages that a tournament posts in its channel.

import type { Effect } from '../../play/game.ts';
import { downloadButton } from '../../records/season-buttons.ts';
import { formatButtonId, REMOTE } from '../../ui/button-id.ts';
import { countdown, dateAndClock } from '../../ui/markdown.ts';
import { mention, nameOf, type Person, userIds } from '../../ui/person.ts';
import { roleButton } from '../../ui/role-button.ts';
import type { Button } from '../../ui/screen.ts';
import { type MessageKey, type Translator, text } from '../../ui/text.ts';
import { TOURNAMENT } from './games.ts';
import { type Entrant, type Pair, personAt, type Ruling, type Tournament } from './state.ts';
import { rulingInWords, SHARERS_SHOWN, some, titleOf } from './words.ts';

type Notice = Extract<Effect, { type: 'notify' }>;

const idsOf = (entrants: readonly Entrant[]): string[] =>
  userIds(entrants.map(({ person }) => person));

function button({ t }: Translator, id: string, label: MessageKey, ...words: string[]): Button {
  return {
    id: formatButtonId(TOURNAMENT, id, [REMOTE, ...words]),
    label: t(label),
    style: 'success',
  };
}

export function roleButtons({ hasEventRole }: Tournament, ui: Translator): Button[] {
  return hasEventRole ? [roleButton('event', ui)] : [];
}

/** Shortly before a scheduled start. Whoever has checked in by joining just now needs no ping. */
export function callNotice(tournament: Tournament, isCheckingIn: boolean): Notice {
  const { entrants, dueAt, isOfficial } = tournament;
  return {
    type: 'notify',
    ...text(isCheckingIn ? 'notice.checkIn' : 'notice.startsSoon', {
      title: titleOf(tournament),
      when: countdown(dueAt),
    }),
    userIds: idsOf(entrants.filter(({ isCheckedIn }) => !isCheckedIn)),
    pingsEventRole: isOfficial,
    later: {
      at: dueAt,
      words: ({ say }) => `**${say(titleOf(tournament))}** · ${dateAndClock(dueAt)}`,
    },
    buttons: (ui, id) => [
      button(ui, id, isCheckingIn ? 'tournament.button.checkIn' : 'button.join', 'check-in'),
      ...roleButtons(tournament, ui),
    ],
  };
}

export function tooFewNotice(tournament: Tournament, waiting: readonly Entrant[]): Notice {
  const words = text('notice.tooFew', { title: titleOf(tournament) });
  return { type: 'notify', ...words, userIds: idsOf(waiting) };
}

/** No board pings a league's players, so this does. */
export function leagueNotice(tournament: Tournament): Notice {
  return {
    type: 'notify',
    ...text('notice.leagueBegun', { title: titleOf(tournament) }),
    userIds: idsOf(tournament.entrants),
    buttons: (ui, id) => [button(ui, id, 'tournament.button.myGame', 'mine')],
  };
}

export function inviteNotice(
  tournament: Tournament,
  from: number,
  to: number,
  until: number,
): Notice {
  const player = nameOf(personAt(tournament, from));
  return {
    type: 'notify',
    ...text('notice.invited', { title: titleOf(tournament), player, when: countdown(until) }),
    userIds: userIds([personAt(tournament, to)]),
    buttons: (ui, id) => [button(ui, id, 'tournament.button.play', 'play', `${from}`)],
  };
}

export function championNotice(tournament: Tournament, champions: readonly Person[]): Notice {
  const players = some(champions.map(mention));
  const result = text('tournament.champion', { n: champions.length, players });
  return {
    type: 'notify',
    ...text('notice.champion', { title: titleOf(tournament), result }),
    userIds: userIds(champions.slice(0, SHARERS_SHOWN)),
    buttons: (ui, id) => [downloadButton(id, ui), ...roleButtons(tournament, ui)],
  };
}

/** `others`: games that it calls off, whose players must hear why. */
export function rulingNotice(
  tournament: Tournament,
  game: Pair & { number: number },
  ruling: Ruling,
  others: readonly Pair[],
): Notice {
  const seeds = new Set([game, ...others].flatMap(({ red, black }) => [red, black]));
  return {
    type: 'notify',
    ...text('notice.ruling', { ruling: rulingInWords(tournament, game, ruling) }),
    userIds: userIds([...seeds].map((seed) => personAt(tournament, seed))),
  };
}
