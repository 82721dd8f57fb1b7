import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Colour, colourToMove } from '../../games/two-player/colour.ts';
import type { GameSnapshot } from '../live/protocol.ts';
import { nameOf } from './names.ts';

const LOW_MS = 20_000;

/** A player's chip and name, with their clock or their new rating. */
export function PlayerBar({
  game,
  colour,
  aheadMs,
}: {
  game: GameSnapshot;
  colour: Colour;
  aheadMs: number;
}): JSX.Element {
  const { clock, result, ratings, moves } = game;
  const isToMove = !result && colourToMove(moves) === colour;
  const rated = ratings?.[colour === 'red' ? 0 : 1];
  return (
    <div class={`player${isToMove ? ' to-move' : ''}`}>
      <span class={`chip ${colour}`} />
      <span class="name">{nameOf(game[colour])}</span>
      {rated && (
        <span class="rating">
          {rated.rating}
          {rated.isProvisional && '?'} ({rated.change > 0 && '+'}
          {rated.change})
        </span>
      )}
      {clock && !game[colour].level && (
        <Countdown dueAt={isToMove ? clock.dueAt - aheadMs : undefined} mostMs={clock.ms[colour]} />
      )}
    </div>
  );
}

/** With no `dueAt` it stands still. A game that has not been shown yet starts late, hence `mostMs`. */
export function Countdown({
  dueAt,
  mostMs = Infinity,
}: {
  dueAt?: number;
  mostMs?: number;
}): JSX.Element {
  const [, setTicks] = useState(0);
  const ms = Math.max(0, Math.min(mostMs, (dueAt ?? Infinity) - Date.now()));
  useEffect(() => {
    if (dueAt === undefined || ms === 0) return undefined;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), ms % 1000 || 250);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (n: number): string => `${n}`.padStart(2, '0');
  return (
    <span role="timer" class={`clock${dueAt !== undefined && ms < LOW_MS ? ' low' : ''}`}>
      {hours > 0 ? `${hours}:${two(minutes)}` : minutes}:{two(seconds % 60)}
    </span>
  );
}
