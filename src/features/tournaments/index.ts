import { reportSchema } from '../../games/two-player/report.ts';
import { type Game, refuse } from '../../play/game.ts';
import type { Tally } from '../../records/results.ts';
import { isUser, type Person } from '../../ui/person.ts';
import { type Text, text } from '../../ui/text.ts';
import { formatOf } from './formats/index.ts';
import { TOURNAMENT } from './games.ts';
import { atDeadline, championsOf, nextDeadline, takeOut, withDeadlinesAhead } from './lifecycle.ts';
import { isOver, type Ruling, type Tournament, tournamentSchema } from './state.ts';
import { type Action, parseAction, step } from './step.ts';
import { upgrade } from './upgrade.ts';
import { view } from './view.ts';

const titles: Tally = {
  name: 'titles',
  title: 'tournament.tally',
  rank: ({ titles: n = 0 }) => n,
  standing: ({ titles: n = 0 }) => text('tournament.titles', { n }),
};

/**
 * To the rest of the bot a tournament is one more game, so its message, clicks, deadlines, backups
 * and forgetting need nothing new. Its steps start its games, and they report back.
 */
export function tournamentOf(gameTitle: Text): Game<Tournament, Action> {
  return {
    kind: TOURNAMENT,
    checkState: (stored) => formatOf(tournamentSchema.parse(stored)),
    step,

    clock: {
      deadline: nextDeadline,
      timeOut: atDeadline,
      restart: withDeadlinesAhead,
    },
    people: {
      players: ({ entrants }) => entrants.filter(({ left }) => !left).map(({ person }) => person),
      waitsFor: ({ phase, organiser }) => (phase === 'lobby' ? [organiser] : []),
      quit(tournament, userId, now) {
        const index = tournament.entrants.findIndex(({ person }) => person.id === userId);
        const isIn = index >= 0 && !tournament.entrants[index]?.left;
        return isIn ? takeOut(tournament, index, 'withdrew', now) : { state: tournament };
      },
      map: (tournament, replace) => ({
        ...tournament,
        organiser: replace(tournament.organiser),
        barred: tournament.barred?.map(replace),
        pairings: tournament.pairings.map((game) => withRuler(game, replace)),
        results: tournament.results.map((game) => withRuler(game, replace)),
        entrants: tournament.entrants.map((entrant) => ({
          ...entrant,
          person: replace(entrant.person),
        })),
      }),
    },
    results: {
      tallies: [titles],
      scores: (tournament) =>
        championsOf(tournament).map((player) => ({ player, tally: titles, counts: { titles: 1 } })),
    },
    chat: {
      command: TOURNAMENT,
      title: text('tournament.name'),
      brief: text('tournament.brief'),
      help: text('tournament.help'),
      sprites: [],
      isUnlisted: true,
      summary: ({ entrants }) => text('tournament.playerCount', { n: entrants.length }),
      status: (tournament) => {
        if (tournament.phase === 'cancelled') return text('tournament.cancelled');
        return text(isOver(tournament) ? 'tournament.isOver' : 'tournament.goesOn');
      },
      view: (tournament, ui) => view(gameTitle, tournament, ui),
      parseAction,
    },
    isForMany: true,
    isOrganised: true,
    upgrade: (from, state) => ({ state: upgrade(from, state) }),
    thinksAt: ({ phase }) => (phase === 'starting' ? 0 : undefined),
    onReport: (number, report) => ({
      type: 'report',
      number,
      report: reportSchema.parse(report ?? { winner: 'unshown' }),
    }),
    unique: {
      key: (tournament, channelId) =>
        isOver(tournament) ? undefined : claimOf(tournament, channelId),
      onConflict: () => refuse('tournament.onlyOne'),
    },
  };
}

/** A league lasts for weeks, and a lobby may wait as long, so neither keeps a night from its channel. */
function claimOf(tournament: Tournament, channelId: string): string {
  const { isFarOff, startsAt } = tournament;
  const name = formatOf(tournament).isSelfPaced ? `${channelId}:league` : channelId;
  return isFarOff ? `${name}:${startsAt}` : name;
}

/** A reason is its writer's own words, so it is forgotten with them. */
function withRuler<Ruled extends { ruling?: Ruling }>(
  game: Ruled,
  replace: (person: Person) => Person,
): Ruled {
  if (!game.ruling) return game;
  const by = replace(game.ruling.by);
  return { ...game, ruling: { ...game.ruling, by, reason: isUser(by) ? game.ruling.reason : '' } };
}
