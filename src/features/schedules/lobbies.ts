// A night's lobby is an ordinary tournament. Its schedule opens it, and watches it until it closes.

import type { ChatGame } from '../../discord/boards/chat-game.ts';
import type { ServerSettings } from '../../discord/server-settings.ts';
import { isOutOfSight } from '../../play/clocks.ts';
import type { Roll } from '../../play/game.ts';
import type { GameStore } from '../../play/game-store.ts';
import { newId } from '../../play/ids.ts';
import type { Place } from '../../play/place.ts';
import { newGame } from '../../play/stored-game.ts';
import type { Transaction } from '../../store/transaction.ts';
import { ENGLISH } from '../../ui/catalogues.ts';
import type { Person } from '../../ui/person.ts';
import { languageOf } from '../../ui/translator.ts';
import { TOURNAMENT } from '../tournaments/games.ts';
import { cancel } from '../tournaments/lifecycle.ts';
import { openLobby } from '../tournaments/lobby.ts';
import type { Tournament } from '../tournaments/state.ts';
import { MINUTE_MS, movedStart } from './calendar.ts';
import type { Lobby, Night, Schedule } from './schedule.ts';

/** Long enough for a paint, or for a deadline to be judged. */
const SETTLE_MS = 30_000;
const OVERDUE_MS = 3000;
/** Before the check-in, so that a lobby which has lost its channel can still be found in another. */
const CHECK_AHEAD_MS = 30 * MINUTE_MS;

/** One commit's work on one server's schedules. */
export interface Desk {
  readonly transaction: Transaction;
  readonly games: GameStore<ChatGame>;
  readonly settings: ServerSettings;
  readonly zone: string;
  readonly now: number;
  readonly roll: Roll;
  /** The ids of the games that are to be posted after the commit. */
  readonly newLobbies: string[];
}

export type LobbyGame = ChatGame & { readonly state: Tournament };

export async function gameOf(
  { transaction, games }: Desk,
  { gameId }: Lobby,
): Promise<LobbyGame | undefined> {
  const game = await transaction.unlessCorrupt(() => games.get(transaction, gameId));
  return game?.kind === TOURNAMENT ? (game as LobbyGame) : undefined;
}

export async function open(desk: Desk, schedule: Schedule, { day, at }: Night): Promise<Lobby> {
  const gameId = await post(desk, schedule, stateFor(desk, schedule, at), schedule.place);
  return { day, at, gameId, zone: desk.zone, lookAt: desk.now + SETTLE_MS };
}

/** Those who have joined are told. */
export async function callOff(desk: Desk, lobby: Lobby, by: Person): Promise<void> {
  const { transaction, games, now } = desk;
  const game = await gameOf(desk, lobby);
  if (!game) return;
  const { state, effects } = cancel(game.state, by);
  await games.apply(transaction, { ...game, state }, effects, now, now);
}

/** Posts a lobby afresh, with its players. */
export async function repost(
  desk: Desk,
  schedule: Schedule,
  lobby: Lobby,
  game: LobbyGame,
  place: Place,
): Promise<Lobby> {
  await desk.games.remove(desk.transaction, game);
  const gameId = await post(desk, schedule, game.state, place);
  return { ...lobby, gameId, lookAt: desk.now + SETTLE_MS };
}

/** Keeps a lobby that is still open at the right time, and in sight. */
export async function tend(
  desk: Desk,
  schedule: Schedule,
  lobby: Lobby,
  game: LobbyGame,
): Promise<Schedule> {
  const { transaction, games, settings, zone, now } = desk;
  if (now < lobby.lookAt) return schedule;
  if (lobby.zone !== zone) return { ...schedule, lobby: await move(desk, schedule, lobby, game) };
  const hasEventRole = settings.eventRole !== undefined;
  if (hasEventRole !== (game.state.hasEventRole ?? false)) {
    await games.save(transaction, { ...game, state: { ...game.state, hasEventRole } }, now, now);
    return { ...schedule, lobby: { ...lobby, lookAt: now + SETTLE_MS } };
  }
  const sight = games.display.sightOf(game);
  const isAtHome = game.place.channelId === schedule.place.channelId;
  const left = game.state.dueAt - now;
  const lookIn = (ms: number): Lobby => ({ ...lobby, lookAt: now + Math.max(ms, SETTLE_MS) });

  if (isOutOfSight(sight)) {
    const spare = spareChannel(schedule.place, settings);
    const again = await repost(desk, schedule, lobby, game, (isAtHome && spare) || schedule.place);
    // Ever more often as the start nears, since Discord bans whoever is refused too much.
    const { lookAt } = isAtHome && spare ? again : lookIn(Math.max(left / 4, MINUTE_MS));
    return { ...schedule, isShutOut: true, lobby: { ...again, lookAt } };
  }
  if (!sight.isShown && now <= lobby.at) return { ...schedule, lobby: lookIn(0) };
  const seen = isAtHome && sight.isShown ? { ...schedule, isShutOut: undefined } : schedule;
  // It is late, so the word on how it ended should not be.
  if (now > lobby.at)
    return { ...seen, lobby: { ...lobby, lookAt: now + Math.max(left, 0) + OVERDUE_MS } };
  if (lobby.isChecked || !game.state.isFarOff) return { ...seen, lobby: lookIn(left + SETTLE_MS) };
  if (left > CHECK_AHEAD_MS) return { ...seen, lobby: lookIn(left - CHECK_AHEAD_MS) };
  games.put(transaction, { ...game, chat: { ...game.chat, recheckAt: now } });
  return { ...seen, lobby: { ...lookIn(0), isChecked: true } };
}

/** Where the daily goes, for when a schedule's own channel is gone or closed. */
export function spareChannel(own: Place, { announce }: ServerSettings): Place | undefined {
  return announce && announce.channelId !== own.channelId
    ? { guildId: own.guildId, channelId: announce.channelId }
    : undefined;
}

/** Once its players have been called, a lobby keeps its time. */
async function move(desk: Desk, schedule: Schedule, lobby: Lobby, game: LobbyGame): Promise<Lobby> {
  const { transaction, games, zone, now } = desk;
  const { isFarOff, entrants, barred } = game.state;
  const at = isFarOff ? movedStart(lobby, schedule, zone, now) : lobby.at;
  if (at !== lobby.at) {
    const state = { ...stateFor(desk, schedule, at), entrants, barred };
    await games.save(transaction, { ...game, state }, now, now);
  }
  return { ...lobby, at, zone, lookAt: now + SETTLE_MS, isChecked: undefined };
}

function stateFor({ settings, now }: Desk, { plan, organiser }: Schedule, at: number): Tournament {
  return openLobby({ ...plan, hasEventRole: settings.eventRole !== undefined }, organiser, now, at);
}

/** If this process dies before it has posted the game, the game's own wake does. */
async function post(
  { transaction, games, settings, now, roll, newLobbies }: Desk,
  { locale }: Schedule,
  state: Tournament,
  place: Place,
): Promise<string> {
  const [id, spoken] = [newId(now, roll), languageOf(settings.language ?? locale)];
  const language = spoken === ENGLISH ? undefined : spoken;
  const game = newGame({ id, rules: games.rulesOf(TOURNAMENT), place, language, state });
  await games.save(transaction, games.display.adopt(game), now);
  newLobbies.push(id);
  return id;
}
