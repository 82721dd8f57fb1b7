import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { VALUE_NAMES } from '../../games/connect4/levels.ts';
import { colourToMove, opposite } from '../../games/two-player/colour.ts';
import type { GameSnapshot } from '../live/protocol.ts';
import { Board } from './board.tsx';
import { nameOf, resultInWords } from './names.ts';
import { PlayerBar } from './player-bar.tsx';
import { useSound } from './sound.ts';
import type { Act, Known } from './use-live.ts';
import { pageUrl, t } from './words.ts';

/** As in chat: a second tap this soon is not a choice made on the screen that the first one brought. */
const DOUBLE_TAP_MS = 600;

interface Props {
  readonly game: GameSnapshot;
  readonly known: Known;
  readonly act: Act;
}

export function Game({ game, known, act }: Props): JSX.Element {
  const { you, turn, result, help } = game;
  const { sent, aheadMs, isOffline } = known;
  const moves = game.moves + (sent?.column ?? '');
  const isYourTurn = !result && colourToMove(moves) === you;
  const status =
    resultInWords(game) ??
    (isYourTurn
      ? t('page.yourTurn')
      : t('page.toMove', { player: nameOf(game[colourToMove(moves)]) }));
  const [hasSound, toggleSound] = useSound(moves.length);
  useEffect(() => {
    document.title = `${isYourTurn ? '● ' : ''}${status} · Fours`;
  }, [status, isYourTurn]);

  // Only the computer answers soon enough for a double tap to make two moves.
  const lastDrop = useRef({ column: 0, at: 0 });
  const drop = (column: number): void => {
    if (
      help &&
      column === lastDrop.current.column &&
      Date.now() - lastDrop.current.at < DOUBLE_TAP_MS
    )
      return;
    lastDrop.current = { column, at: Date.now() };
    act('drop', turn, column);
  };
  const near = you ?? 'red';
  const hint = help?.hint;
  const lastMove =
    moves &&
    t('page.played', {
      player: nameOf(game[opposite(colourToMove(moves))]),
      column: moves.slice(-1),
    });
  return (
    <main class="game">
      <PlayerBar game={game} colour={opposite(near)} aheadMs={aheadMs} />
      <Board
        moves={moves}
        onDrop={isYourTurn && !isOffline ? drop : undefined}
        hinted={typeof hint === 'object' && !sent ? hint.column : undefined}
      />
      <PlayerBar game={game} colour={near} aheadMs={aheadMs} />
      <section class="panel">
        <div role="status">
          <span class="unseen">{lastMove} </span>
          <p class={`status${isYourTurn ? ' yours' : ''}`}>{status}</p>
          <p class="note">{known.refusal ?? noteOf(game, known)}</p>
        </div>
        <div class="actions">
          {result ? (
            <AfterGame game={game} known={known} act={act} />
          ) : (
            you && <DuringGame game={game} known={known} act={act} />
          )}
          {known.tournamentPass && (
            <a href={pageUrl('play', {}, known.tournamentPass)}>{t('tournament.name')}</a>
          )}
          <button type="button" aria-pressed={hasSound} onClick={toggleSound}>
            {t('page.sound')}
          </button>
        </div>
      </section>
    </main>
  );
}

function noteOf(
  { help, isAssisted, result, you, isInTournament }: GameSnapshot,
  { offer }: Known,
): string {
  if (offer) return t(offer === 'you' ? 'page.rematchSent' : 'page.rematchOffered');
  if (result && you && isInTournament) return t('page.nextOpensHere');
  const hint = result ? undefined : help?.hint;
  if (!hint) return isAssisted ? t('match.assisted') : '';
  if (hint === 'wanted') return t('connect4.hint.wanted');
  const { column, value, inMoves: n } = hint;
  if (n === undefined) return t(`connect4.hint.${VALUE_NAMES[value]}`, { column });
  return t(value > 0 ? 'connect4.hint.winsIn' : 'connect4.hint.losesIn', { column, n });
}

/** Its buttons change under the finger, so it takes one tap at a time. */
function useSingleTaps(): (action: () => void) => () => void {
  const lastAt = useRef(0);
  return (action) => () => {
    if (Date.now() - lastAt.current < DOUBLE_TAP_MS) return;
    lastAt.current = Date.now();
    action();
  };
}

function DuringGame({ game: { help, turn, moves, you }, act }: Props): JSX.Element {
  const [isAsking, setIsAsking] = useState(false);
  const once = useSingleTaps();
  if (isAsking) {
    return (
      <>
        <button type="button" onClick={once(() => setIsAsking(false))}>
          {t('match.keepPlaying')}
        </button>
        <button type="button" class="danger" onClick={once(() => act('resign-yes'))}>
          {t('page.reallyResign')}
        </button>
      </>
    );
  }
  return (
    <>
      {help && (
        <>
          <button
            type="button"
            disabled={colourToMove(moves) !== you}
            onClick={once(() => act('hint', turn))}
          >
            {t('connect4.button.hint')}
          </button>
          <button type="button" disabled={!help.mayUndo} onClick={once(() => act('undo', turn))}>
            {t('connect4.button.undo')}
          </button>
        </>
      )}
      <button type="button" onClick={once(() => setIsAsking(true))}>
        {t('match.resign')}
      </button>
    </>
  );
}

function AfterGame({
  game: { you, moves, isInTournament },
  known: { offer },
  act,
}: Props): JSX.Element {
  const once = useSingleTaps();
  const button = (verb: string, label: string, style?: string): JSX.Element => (
    <button type="button" class={style} onClick={once(() => act(verb))}>
      {label}
    </button>
  );
  return (
    <>
      {you && !isInTournament && !offer && button('rematch', t('button.rematch'), 'primary')}
      {offer === 'you' && button('cancel', t('button.cancel'))}
      {offer === 'them' && button('accept', t('challenge.accept'), 'primary')}
      {offer === 'them' && button('decline', t('challenge.decline'))}
      {moves && <a href={pageUrl('analyse', { moves })}>{t('page.analyse')}</a>}
    </>
  );
}
