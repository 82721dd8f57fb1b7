import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { VALUE_NAMES } from '../../games/connect4/levels.ts';
import { colourToMove, opposite } from '../../games/two-player/colour.ts';
import type { GameSnapshot } from '../live/protocol.ts';
import { Board } from './board.tsx';
import { dropSecondTap } from './double-taps.ts';
import { legInWords, nameOf, newsInWords, resultInWords } from './names.ts';
import { PlayerBar } from './player-bar.tsx';
import { useSound } from './sound.ts';
import type { Act, Known } from './use-live.ts';
import { pageUrl, t } from './words.ts';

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

  const drop = (column: number): void => act('drop', turn, column);
  const near = you ?? 'red';
  const hint = help?.hint;
  const lastMove =
    moves.length > (game.given ?? 0) &&
    t('page.played', {
      player: nameOf(game[opposite(colourToMove(moves))]),
      column: moves.slice(-1),
    });
  const heading = [game.isFinal && t('tournament.round.final'), game.leg && legInWords(game)]
    .filter(Boolean)
    .join(' · ');
  return (
    <main class={heading ? 'game scored' : 'game'} onClickCapture={dropSecondTap}>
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
          {heading && <p class="score">{heading}</p>}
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
            <a href={pageUrl('play', {}, known.tournamentPass)} target={you && '_blank'}>
              {t('tournament.name')}
            </a>
          )}
          <button type="button" aria-pressed={hasSound} onClick={toggleSound}>
            {t('page.sound')}
          </button>
        </div>
      </section>
    </main>
  );
}

function noteOf(game: GameSnapshot, { offer, previous }: Known): string {
  const { help, isAssisted, result, you, isInTournament, moves, given = 0 } = game;
  if (offer) return t(offer === 'you' ? 'page.rematchSent' : 'page.rematchOffered');
  if (result && you && isInTournament) return t('page.nextOpensHere');
  const news = newsInWords(game);
  if (news) return news;
  const hint = result ? undefined : help?.hint;
  const isStarting = !result && !hint && moves.length < given + 2;
  // A knockout's next game can open before its player has read how the last one ended.
  if (isStarting && isInTournament && previous) return resultInWords(previous) ?? '';
  if (isStarting && given > 0 && !isAssisted) return t('connect4.given', { n: given });
  if (!hint) return isAssisted ? t('match.assisted') : '';
  if (hint === 'wanted') return t('connect4.hint.wanted');
  const { column, value, inMoves: n } = hint;
  if (n === undefined) return t(`connect4.hint.${VALUE_NAMES[value]}`, { column });
  return t(value > 0 ? 'connect4.hint.winsIn' : 'connect4.hint.losesIn', { column, n });
}

function DuringGame({ game: { help, turn, moves, you }, act }: Props): JSX.Element {
  const [isAsking, setIsAsking] = useState(false);
  if (isAsking) {
    return (
      <>
        <button type="button" onClick={() => setIsAsking(false)}>
          {t('match.keepPlaying')}
        </button>
        <button type="button" class="danger" onClick={() => act('resign-yes')}>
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
            onClick={() => act('hint', turn)}
          >
            {t('connect4.button.hint')}
          </button>
          <button type="button" disabled={!help.mayUndo} onClick={() => act('undo', turn)}>
            {t('connect4.button.undo')}
          </button>
        </>
      )}
      <button type="button" onClick={() => setIsAsking(true)}>
        {t('match.resign')}
      </button>
    </>
  );
}

function AfterGame({
  game: { you, moves, given = 0, result, isInTournament, standing, hasNextLevel },
  known: { offer },
  act,
}: Props): JSX.Element {
  const mayRematch = you && !isInTournament && !offer && standing?.type !== 'goesOn';
  const button = (verb: string, label: string, style?: string): JSX.Element => (
    <button type="button" class={style} onClick={() => act(verb)}>
      {label}
    </button>
  );
  // The analysis draws a lesson, for which it must know what the moves alone do not show.
  const loser = result?.winner && result.how !== 'play' ? opposite(result.winner) : '';
  const query: Record<string, string> =
    given || loser ? { moves, game: moves, given: `${given}`, loser } : { moves };
  return (
    <>
      {mayRematch && hasNextLevel && (
        <button type="button" class="primary" onClick={() => act('rematch', 'next-level')}>
          {t('match.nextLevel')}
        </button>
      )}
      {mayRematch && button('rematch', t('button.rematch'), hasNextLevel ? undefined : 'primary')}
      {offer === 'you' && button('cancel', t('button.cancel'))}
      {offer === 'them' && button('accept', t('challenge.accept'), 'primary')}
      {offer === 'them' && button('decline', t('challenge.decline'))}
      {moves && (
        <a href={pageUrl('analyse', query)} target={you && '_blank'}>
          {t('page.analyse')}
        </a>
      )}
    </>
  );
}
