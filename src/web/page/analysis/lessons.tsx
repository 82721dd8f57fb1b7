import type { JSX } from 'preact';
import type { Line } from '../../../games/connect4/review/analysis.ts';
import type { Brief, FinishedGame } from '../../../games/connect4/review/brief.ts';
import { positionAfter } from '../../../games/connect4/rules.ts';
import { opposite } from '../../../games/two-player/colour.ts';
import type { Phrase } from '../../../ui/text.ts';
import { language, say, t } from '../words.ts';
import { goTo, type Study } from './study.ts';
import type { Change } from './use-study.ts';

/** The main line, if it is a finished game. A link says what the moves alone do not show. */
export function finishedGame({ lines: [main = ''] }: Study): FinishedGame | undefined {
  const query = new URLSearchParams(location.search);
  const linked = query.get('game');
  const isLinked = !!linked && main.startsWith(linked);
  const moves = isLinked ? linked : main;
  const given = isLinked ? Number(/^\d+$/.exec(query.get('given') ?? '')?.[0] ?? 0) : 0;
  if (given >= moves.length) return undefined;
  const { outcome } = positionAfter(moves);
  if (outcome) return { moves, given, loser: outcome === 'tie' ? undefined : opposite(outcome) };
  const loser = isLinked && query.get('loser');
  return loser === 'red' || loser === 'black' ? { moves, given, loser } : undefined;
}

/** Each is folded, so that a player can look for the answer first. */
export function Lessons({
  briefs,
  change,
}: {
  briefs: readonly Brief[];
  change: Change;
}): JSX.Element {
  const show = (moves: string): void => change((study) => goTo(study, moves));
  const follow = ({ from, columns }: Line): void => {
    change((study) => goTo(goTo(study, from + columns), from));
    scrollTo({ top: 0 });
  };
  return (
    <>
      {briefs.map(({ title, moves, sentences, line }) => (
        <details
          key={title.key}
          class="lesson"
          onToggle={({ currentTarget }) => currentTarget.open && show(moves)}
        >
          <summary>{say(title)}</summary>
          <p>{sentences.map(inWords).join('\n')}</p>
          {line && (
            <div class="actions">
              <button type="button" onClick={() => follow(line)}>
                {t('review.line.title')}
              </button>
            </div>
          )}
        </details>
      ))}
    </>
  );
}

/** A review's sentences hold names and lists, which the page's own do not. */
function inWords(phrase: Phrase): string {
  if (typeof phrase !== 'object') return `${phrase}`;
  if ('list' in phrase) {
    const type = phrase.joinedBy === 'or' ? 'disjunction' : 'conjunction';
    return new Intl.ListFormat(language(), { type }).format(phrase.list.map(inWords));
  }
  const args = Object.entries(phrase.args ?? {}).map(
    ([name, value]) => [name, typeof value === 'object' ? inWords(value) : value] as const,
  );
  return say({ ...phrase, args: Object.fromEntries(args) });
}
