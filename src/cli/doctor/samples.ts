import { SnowflakeUtil } from 'discord.js';
import { todayIn } from '../../base/calendar.ts';
import { dayIn, UTC } from '../../base/zones.ts';
import { viewContextOf } from '../../discord/boards/view-context.ts';
import { noticeScreen } from '../../discord/notices/send.ts';
import { dailyPostView } from '../../features/daily/view.ts';
import { bulletinView } from '../../features/schedules/bulletin-view.ts';
import { MAX_SCHEDULES } from '../../features/schedules/schedule.ts';
import { listView, scheduleView } from '../../features/schedules/view.ts';
import { tournamentOf } from '../../features/tournaments/index.ts';
import { begin, newEntrant } from '../../features/tournaments/lifecycle.ts';
import { openLobby } from '../../features/tournaments/lobby.ts';
import { callNotice, championNotice } from '../../features/tournaments/notices.ts';
import type { Tournament } from '../../features/tournaments/state.ts';
import { analysisView } from '../../games/connect4/analysis/view.ts';
import { pastGamesView } from '../../games/connect4/history/view.ts';
import { connect4 } from '../../games/connect4/index.ts';
import { exercisesIn } from '../../games/connect4/insights/practice/state.ts';
import { practiceView } from '../../games/connect4/insights/practice/view.ts';
import { inShort, judgedGames, playedGames } from '../../games/connect4/insights/state.ts';
import { insightsView } from '../../games/connect4/insights/view.ts';
import { dailyPuzzle } from '../../games/connect4/puzzle/bank.ts';
import { confirmationView, reminderView } from '../../games/connect4/puzzle/reminder/view.ts';
import { sharedView } from '../../games/connect4/puzzle/shared-view.ts';
import { newPuzzler, withDaily } from '../../games/connect4/puzzle/state.ts';
import { puzzleView } from '../../games/connect4/puzzle/view.ts';
import { ReviewPages } from '../../games/connect4/review/pages.ts';
import { replayPage } from '../../games/connect4/review/views/summary.ts';
import type { EngineClient } from '../../games/connect4/worker/client.ts';
import { dailyDice } from '../../games/dice/daily/index.ts';
import { playOut, startDailyDice } from '../../games/dice/daily/step.ts';
import { dice } from '../../games/dice/index.ts';
import { keep } from '../../games/dice/seat.ts';
import { endIdle, startDice } from '../../games/dice/step.ts';
import { diceTable } from '../../games/dice/table/index.ts';
import { MAX_SEATS, ROUNDS } from '../../games/dice/table/state.ts';
import { endRound, openTable } from '../../games/dice/table/step.ts';
import { seatComputer, startChallenge, startMatch } from '../../games/two-player/challenge.ts';
import type { Challenge } from '../../games/two-player/state.ts';
import type { Context, Game } from '../../play/game.ts';
import { newGame } from '../../play/stored-game.ts';
import { nameOf } from '../../ui/person.ts';
import { roleButton } from '../../ui/role-button.ts';
import type { Screen } from '../../ui/screen.ts';
import type { Ui } from '../../ui/text.ts';
import { downloads, seasonEnd } from './season-samples.ts';

/** What samples are drawn with. The bot itself takes every seat. */
export interface SampleContext extends Context {
  readonly ui: Ui;
  readonly engine: EngineClient;
}

/** One message's life: its first screen is posted, and each later one is an edit. */
export interface Sample {
  readonly name: string;
  screens(context: SampleContext): Screen[] | Promise<Screen[]>;
}

const TERMS = { turnSeconds: 120, idleSeconds: 600 };
/** Red wins, and both sides go wrong on the way. */
const MOVES = '1212121';
/** As long as a real game's id, and no game's. */
const GAME_ID = `${SnowflakeUtil.generate()}`;

/** What `doctor --channel` tries. A new kind of message joins here, drawn by its real view. */
export const samples: readonly Sample[] = [
  {
    name: 'A challenge, turned into a board',
    screens: (context) =>
      views(connect4, context, [
        challenge(context),
        startMatch(context.by, context.by, TERMS, context.now),
      ]),
  },
  {
    name: 'An open challenge, about to lapse',
    screens(context) {
      const open = startChallenge({ ...TERMS, games: 2 }, context);
      return views(connect4, context, [open, { ...open, isLapsing: true }]);
    },
  },
  {
    name: 'A board, played to its end',
    screens(context) {
      const match = seatComputer(challenge(context), 'perfect', context.now);
      return views(connect4, context, [
        { ...match, moves: MOVES.slice(0, -1) },
        { ...match, moves: MOVES },
      ]);
    },
  },
  {
    name: 'Dice',
    screens(context) {
      const rolled = startDice(context, TERMS.idleSeconds);
      return views(dice, context, [rolled, { ...rolled, picks: [1, 2] }, endIdle(rolled)]);
    },
  },
  {
    name: 'A table of dice',
    screens(context) {
      const lobby = openTable(context, TERMS.idleSeconds);
      // Eight rows of dice make the longest message of all.
      const full = { ...lobby, seats: Array.from({ length: MAX_SEATS }, () => lobby.seats).flat() };
      const playing = { ...full, phase: 'playing', round: ROUNDS } as const;
      return views(diceTable, context, [lobby, playing, endRound(playing, context.now)]);
    },
  },
  {
    name: 'A tournament, with its bracket',
    screens(context) {
      const lobby = lobbyOf('knockout', context);
      return views(tournamentOf(connect4.chat.title), context, [
        lobby,
        begin(lobby, {}, undefined, context.now).state,
      ]);
    },
  },
  { name: "A season's end, and the hall of fame", screens: seasonEnd },
  { name: 'Downloads', screens: downloads },
  {
    name: 'A league, with its crosstable',
    screens(context) {
      const lobby = lobbyOf('league', context);
      const league = begin(lobby, {}, undefined, context.now).state;
      return views(tournamentOf(connect4.chat.title), context, [lobby, league]);
    },
  },
  {
    name: 'A call to check in, and the news of a champion',
    screens(context) {
      const { by, ui } = context;
      const lobby = lobbyOf('knockout', context);
      return [callNotice(lobby, true), championNotice(lobby, [by])].map(({ buttons, ...words }) =>
        noticeScreen({
          words: ui.say(words),
          buttons: buttons?.(ui, GAME_ID) ?? [],
          userIds: [],
          url: '',
        }),
      );
    },
  },
  { name: 'Schedules, and the word on a night that is off', screens: schedules },
  {
    name: 'Past games',
    screens({ by, ui, now }) {
      const game = { id: GAME_ID, at: now, opponent: by, result: 'won', notation: MOVES } as const;
      return [[], [game]].map((games) => pastGamesView(by.id, nameOf(by), games, 0, ui));
    },
  },
  {
    name: 'Insights, and a position to practise',
    async screens({ by, ui, now, engine }) {
      const game = { id: GAME_ID, at: now, opponent: by, result: 'won', notation: MOVES } as const;
      const games = playedGames([{ ...game, colour: 'red' }]);
      const player = { id: by.id, name: nameOf(by), games };
      const { mistakes } = await engine.judgeGame(MOVES);
      const insights = { mistakes: { [GAME_ID]: inShort(mistakes) } };
      const exercises = exercisesIn(judgedGames(games, insights)).slice(0, 1);
      return [
        insightsView(player, true, ui),
        insightsView({ ...player, insights }, true, ui),
        ...exercises.map((exercise) => {
          const attempt = { position: exercise.position, wrong: [] };
          return practiceView({ playerId: by.id, exercise, attempt, number: 0, left: 1 }, ui);
        }),
      ];
    },
  },
  {
    name: 'A review, with its GIF',
    async screens({ by, ui, engine }) {
      const review = await engine.review(MOVES);
      const names = { red: nameOf(by), black: nameOf(by) };
      const game = { gameId: GAME_ID, moves: MOVES, given: 0, notation: MOVES, names, review };
      const pages = new ReviewPages(engine, game, ui);
      const ofMistake = review.mistakes
        .slice(0, 1)
        .flatMap((mistake) => [pages.tryAgain(mistake), pages.why(mistake)]);
      const told = await Promise.all([...ofMistake, pages.story(), pages.line('story', 1)]);
      return [await pages.summary(true), ...told.flatMap((one) => one ?? []), replayPage(game, ui)];
    },
  },
  {
    name: 'An analysis',
    async screens({ ui, engine }) {
      const moves = MOVES.slice(0, -1);
      return [
        analysisView({ moves, game: MOVES }, await engine.columnResults(moves), ui),
        analysisView({ moves: MOVES, game: MOVES }, [], ui),
      ];
    },
  },
  {
    name: 'A puzzle',
    screens({ by, ui, now }) {
      const today = todayIn({}, now);
      const puzzler = withDaily(newPuzzler(by.name), dailyPuzzle(today.day), today.day);
      const { daily } = puzzler;
      const attempts = daily ? [daily, { ...daily, isSolved: true }] : [];
      return attempts.map((attempt) => puzzleView({ puzzler, slot: 'daily', attempt, today }, ui));
    },
  },
  {
    name: "A puzzle's share",
    screens({ by, ui, now }) {
      const attempt = { winIn: 3, tries: 2, misses: [1] };
      const { day } = todayIn({}, now);
      return [1, 7].map((streak) => sharedView({ player: nameOf(by), day, attempt, streak }, ui));
    },
  },
  {
    name: "A streak's reminder",
    screens({ ui, now }) {
      const to = { dmId: '', place: { channelId: GAME_ID } };
      return [confirmationView(to, ui), reminderView(to, 7, now, ui)];
    },
  },
  {
    name: 'The daily dice',
    screens(context) {
      const terms = { ...TERMS, today: todayIn({}, context.now), channelId: GAME_ID };
      const rolled = startDailyDice(context, terms);
      return views(dailyDice, context, [rolled, keep(rolled), playOut(rolled)]);
    },
  },
  {
    name: 'The daily post, and a button for a role',
    screens({ by: player, ui, now }) {
      const solvers = [1, 2].map((tries) => ({ player: { ...player }, tries }));
      const dice = { bestDice: { player, net: 104 }, quads: [player], quadCount: 1 };
      const yesterday = { solvers, solverCount: 3, streak: 2, ...dice };
      const post = dailyPostView({ day: dayIn(UTC, now), winIn: 3, yesterday }, ui);
      return [post, { ...post, blocks: [...post.blocks, [roleButton('event', ui)]] }];
    },
  },
];

function lobbyOf(format: string, { by, now }: SampleContext): Tournament {
  const plan = { format, terms: TERMS, minutes: 24 * 60, mayMakeThread: false, hasEventRole: true };
  const entrants = Array.from({ length: 5 }, () => newEntrant(by, now));
  return { ...openLobby(plan, by, now), entrants };
}

function schedules({ by, ui, now }: SampleContext): Screen[] {
  const plan = { format: 'knockout', terms: TERMS, minutes: 0, mayMakeThread: false };
  const next = { day: dayIn(UTC, now), at: now, opensAt: now };
  const times = { repeat: 'weekly', hour: 20, minute: 0, next, unjoined: 0 } as const;
  const place = { channelId: GAME_ID };
  const schedule = { id: GAME_ID, plan, organiser: by, place, locale: ui.language, ...times };
  const viewer = { ui, channelId: GAME_ID, hasZone: true, mayChange: () => true };
  return [
    ...(['missed', 'paused'] as const).map((type) =>
      bulletinView({ id: GAME_ID, type, plan, nights: [now] }, ui),
    ),
    listView(
      {
        zone: UTC,
        schedules: Array.from({ length: MAX_SCHEDULES }, (_, at) => ({ ...schedule, id: `${at}` })),
        bulletins: [],
      },
      viewer,
    ),
    scheduleView(schedule, UTC, viewer),
  ];
}

function challenge(context: SampleContext): Challenge {
  return startChallenge({ ...TERMS, guest: context.by, first: 'me' }, context);
}

function views<State>(
  rules: Game<State>,
  { ui }: SampleContext,
  states: NoInfer<State>[],
): Screen[] {
  return states.map((state) => {
    const game = newGame({ id: GAME_ID, rules, state, place: { channelId: GAME_ID } });
    return rules.chat.view(state, viewContextOf(game, ui));
  });
}
