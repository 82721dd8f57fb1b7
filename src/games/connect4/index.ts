import type { Game, Score } from '../game.ts';
import type { Person } from '../person.ts';
import { count, escapeText, lines } from '../text.ts';
import { challengeView } from './challenge-view.ts';
import { claim, contest } from './claims.ts';
import { runOutOfTime } from './match.ts';
import { matchView } from './match-view.ts';
import { press, rematch } from './press.ts';
import { opposite } from './rules.ts';
import { sprites } from './sprites.ts';
import {
  type Connect4State,
  deadlineOf,
  isOver,
  parseState,
  playerToMove,
  resultOf,
} from './state.ts';

export const connect4: Game<Connect4State> = {
  kind: 'connect4',
  title: 'Connect Four',
  help: lines(
    '`/connect4` challenges a friend, or anyone if you name nobody.',
    'Take turns to drop a chip with the numbered buttons. Red goes first.',
    '- Four in a row wins: across, upward or on a diagonal.',
    '- A full board is a tie. Running out of time loses.',
    '- **Describe** gives the board in words.',
  ),
  sprites,

  parse: parseState,
  press,
  rematch,
  view: (state, canvas) =>
    state.phase === 'match' ? matchView(state, canvas) : challengeView(state, canvas),
  summary,

  deadline: (state) => (isOver(state) ? undefined : deadlineOf(state)),
  timeOut: (state, now) =>
    state.phase === 'match' ? runOutOfTime(state) : { ...state, closed: 'expired', since: now },
  restartClock: (state, now) => ({ ...state, since: now }),

  players: (state) => (state.phase === 'match' ? [state.red, state.black] : [state.host]),
  claim,
  contest,

  scores,
  // A tie is half a win. Among equals, fewer losses come first.
  rank: ({ wins = 0, losses = 0, ties = 0 }) => (2 * wins + ties) * 1e6 - losses,
  standing: ({ wins = 0, losses = 0, ties = 0 }) =>
    `${count(wins, 'win')}, ${count(losses, 'loss', 'losses')}, ${count(ties, 'tie')}`,
};

function summary(state: Connect4State, viewer: Person): string {
  if (state.phase === 'challenge') {
    return `waiting for ${state.guest ? escapeText(state.guest.name) : 'someone'} to accept`;
  }
  const other = state.red.id === viewer.id ? state.black : state.red;
  const turn = playerToMove(state).id === viewer.id ? '**your turn**' : 'their turn';
  return `against ${escapeText(other.name)}, ${turn}`;
}

function scores(state: Connect4State): Score[] {
  if (state.phase !== 'match') return [];
  const result = resultOf(state);
  if (!result || result.type === 'aborted') return [];
  if (result.type === 'tie') {
    return [state.red, state.black].map((player) => ({ player, counts: { ties: 1 } }));
  }
  return [
    { player: state[result.winner], counts: { wins: 1 } },
    { player: state[opposite(result.winner)], counts: { losses: 1 } },
  ];
}
