import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { DAY_MS } from '../../base/days.ts';
import { letterAt, scoreInWords } from '../../features/tournaments/marks.ts';
import type { MessageKey } from '../../ui/text.ts';
import type { TournamentSnapshot } from '../live/protocol.ts';
import { SmallBoard } from './board.tsx';
import { Crosstable } from './crosstable.tsx';
import { nameOf } from './names.ts';
import { Countdown, PlayerBar } from './player-bar.tsx';
import type { Known } from './use-live.ts';
import { language, pageUrl, t } from './words.ts';

const MEDALS = ['🥇', '🥈', '🥉'];

interface Props {
  readonly tournament: TournamentSnapshot;
}

export function Tournament({ tournament, known }: Props & { known: Known }): JSX.Element {
  const { format, name, dueAt, live, bracket, crosstable } = tournament;
  const title =
    name ?? t(`tournament.title.${format}` as MessageKey, { game: t('connect4.title') });
  useEffect(() => {
    document.title = `${title} · Fours`;
  }, [title]);
  const boards = live.flatMap((number) => known.boards[number] ?? []);
  return (
    <main class="tournament">
      <header>
        <h1 dir="auto">{title}</h1>
        {dueAt !== undefined && <Deadline dueAt={dueAt - known.aheadMs} />}
        <p role="status">{statusOf(tournament)}</p>
      </header>
      {boards.length > 0 && (
        <section class="boards" aria-label={t('page.liveBoards')}>
          {boards.map(({ game, pass }) => (
            <a key={pass} href={pageUrl('play', {}, pass)}>
              <PlayerBar game={game} colour="black" aheadMs={known.aheadMs} />
              <SmallBoard moves={game.moves} />
              <PlayerBar game={game} colour="red" aheadMs={known.aheadMs} />
            </a>
          ))}
        </section>
      )}
      {bracket ? (
        <Bracket tournament={tournament} />
      ) : (
        <div class="tables">
          <Standings tournament={tournament} />
          {crosstable && <Crosstable cells={crosstable} standings={tournament.standings} />}
        </div>
      )}
    </main>
  );
}

/** Nobody reads a countdown of 300 hours. */
function Deadline({ dueAt }: { dueAt: number }): JSX.Element {
  if (dueAt - Date.now() < DAY_MS) return <Countdown dueAt={dueAt} />;
  const date = new Date(dueAt);
  return (
    <time dateTime={date.toISOString()}>
      ⏳ {date.toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })}
    </time>
  );
}

function nameAt({ standings }: TournamentSnapshot, seed: number): string | undefined {
  const standing = standings.find((each) => each.seed === seed);
  return standing && nameOf(standing);
}

function statusOf(tournament: TournamentSnapshot): string {
  const { phase, podium, standings } = tournament;
  if (phase === 'lobby' || phase === 'playing')
    return t('tournament.playerCount', { n: standings.length });
  if (phase !== 'finished') return t(`tournament.${phase}`);
  const champions = podium?.[0]?.flatMap((seed) => nameAt(tournament, seed) ?? []) ?? [];
  if (champions.length === 0) return t('tournament.noChampion');
  const players = new Intl.ListFormat(language()).format(champions);
  return `🏆 ${t('tournament.champion', { n: champions.length, players })}`;
}

function Standings({ tournament: { standings, podium = [], crosstable } }: Props): JSX.Element {
  const hasBegun = standings.some(({ place }) => place > 0);
  return (
    <table class="standings">
      {hasBegun && (
        <thead>
          <tr>
            <th>#</th>
            <th>{t('tournament.players')}</th>
            <th>{t('page.points')}</th>
            <th>{t('page.games')}</th>
          </tr>
        </thead>
      )}
      <tbody>
        {standings.map((standing, row) => (
          <tr key={standing.seed}>
            <td>
              {MEDALS[podium.findIndex((seeds) => seeds.includes(standing.seed))] ??
                (standing.place || '')}
            </td>
            <td>
              {crosstable && <small>{letterAt(row)}</small>} {nameOf(standing)}
            </td>
            {hasBegun && <td>{standing.points}</td>}
            {hasBegun && <td>{standing.games}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One column a round, from the first to the final. */
function Bracket({ tournament }: Props): JSX.Element {
  const { bracket = [], scores } = tournament;
  const rounds: number[][] = [];
  for (let games = bracket.length / 4; games >= 1; games /= 2)
    rounds.push(Array.from({ length: games }, (_, at) => games + at));
  const entry = (slot: number): JSX.Element => {
    const [seed = null, winner = null] = [bracket[slot], bracket[slot >> 1]];
    const name = seed === null ? '' : nameAt(tournament, seed);
    const state = winner === null ? '' : winner === seed ? 'through' : 'out';
    if (name === undefined) return <li class="bye">{t('page.bye')}</li>;
    const points = scores?.[slot >> 1]?.points[slot % 2];
    return (
      <li class={state}>
        {points !== undefined && <b>{scoreInWords(points)}</b>}
        <small>{seed !== null && seed + 1}</small> {name}
      </li>
    );
  };
  const remark = (slot: number): string => {
    const how = scores?.[slot]?.how;
    const settled = how && how !== 'play' && how !== 'bye' && t(`page.settled.${how}`);
    return [slot === 1 && t('tournament.round.final'), settled].filter(Boolean).join(' · ');
  };
  return (
    <section class="bracket" aria-label={t('page.bracket')}>
      {rounds.map((slots) => (
        <div key={slots.length} class="round">
          {slots.map((slot) => (
            <ul key={slot}>
              {entry(2 * slot)}
              {entry(2 * slot + 1)}
              {remark(slot) && <li class="remark">{remark(slot)}</li>}
            </ul>
          ))}
        </div>
      ))}
    </section>
  );
}
