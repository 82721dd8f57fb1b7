import { useEffect, useRef, useState } from 'preact/hooks';
import type { ClosedBecause, FromBot, GameSnapshot, TournamentSnapshot } from '../live/protocol.ts';
import { Connection } from './connection.ts';

/** Longer than the bot keeps trying a failing store. */
const ANSWER_MS = 5000;

/** All that the page knows. */
export interface Known {
  readonly game?: GameSnapshot;
  readonly tournament?: TournamentSnapshot;
  readonly boards: Readonly<Record<number, { game: GameSnapshot; pass: string }>>;
  readonly tournamentPass?: string;
  /** The game that this one has taken the place of. */
  readonly previous?: GameSnapshot;
  readonly offer?: 'you' | 'them';
  /** How far the bot's time is ahead of this device's. */
  readonly aheadMs: number;
  readonly isOffline: boolean;
  readonly closed?: ClosedBecause;
  readonly refusal?: string;
  /** A move that is shown already, and still on its way. */
  readonly sent?: { readonly turn: number; readonly column: number };
}

export type Act = (...words: (string | number)[]) => void;

/** By a live board's pass, the pass of the tournament's page that showed it: a watcher's way back. */
const cameFrom = new Map<string, string>();

function after(known: Known, message: FromBot): Known {
  const live = 'now' in message && {
    aheadMs: message.now - Date.now(),
    isOffline: false,
    closed: undefined,
  };
  switch (message.type) {
    case 'game': {
      const { game, tournamentPass } = message;
      const sent = known.sent?.turn === game.turn && !game.result ? known.sent : undefined;
      return { ...known, ...live, game, tournamentPass, sent, tournament: undefined };
    }
    case 'tournament': {
      const { tournament } = message;
      const boards = Object.entries(known.boards).filter(([number]) =>
        tournament.live.includes(Number(number)),
      );
      return { ...known, ...live, tournament, boards: Object.fromEntries(boards) };
    }
    case 'board':
      return { ...known, ...live, boards: { ...known.boards, [message.number]: message } };
    case 'offer':
      return { ...known, offer: message.from };
    case 'moved':
      return {
        ...known,
        previous: known.game,
        offer: undefined,
        sent: undefined,
        refusal: undefined,
      };
    case 'done':
      return message.words ? { ...known, refusal: message.words, sent: undefined } : known;
    case 'closed':
      return { ...known, closed: message.because };
    default:
      return known;
  }
}

/** Keeps what the bot says of the game that a pass opens. */
export function useLive(pass: string, onMoved: (pass: string) => void): [Known, Act] {
  const [known, setKnown] = useState<Known>({ boards: {}, aheadMs: 0, isOffline: false });
  const connection = useRef<Connection | undefined>(undefined);
  const overdue = useRef<number | undefined>(undefined);
  useEffect(() => {
    connection.current = new Connection(
      pass,
      (message) => {
        if (message.type === 'done') clearTimeout(overdue.current);
        if (message.type === 'moved') onMoved(message.pass);
        if (message.type === 'board') cameFrom.set(message.pass, pass);
        setKnown((before) => after(before, message));
      },
      // Whether a move got through shows when the game is sent again.
      () =>
        setKnown((before) => ({ ...before, isOffline: true, sent: undefined, offer: undefined })),
    );
    return () => connection.current?.close();
  }, [pass, onMoved]);

  const act: Act = (...words) => {
    if (!connection.current?.act(words.map(String))) return;
    clearTimeout(overdue.current);
    overdue.current = window.setTimeout(() => connection.current?.drop(), ANSWER_MS);
    const [verb, turn, column] = words;
    const sent = verb === 'drop' ? { turn: Number(turn), column: Number(column) } : undefined;
    setKnown((before) => ({ ...before, refusal: undefined, sent: sent ?? before.sent }));
  };
  return [{ ...known, tournamentPass: known.tournamentPass ?? cameFrom.get(pass) }, act];
}
