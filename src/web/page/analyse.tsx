import { type JSX, render } from 'preact';
import { useEffect } from 'preact/hooks';
import { faultInWords } from '../../games/connect4/analysis/read-moves.ts';
import { Graph } from './analysis/graph.tsx';
import { mistakeOf } from './analysis/judge.ts';
import { finishedGame, Lessons } from './analysis/lessons.tsx';
import { MoveList } from './analysis/move-list.tsx';
import { MovesForm } from './analysis/moves-form.tsx';
import { Legend, ResultsBoard } from './analysis/results-board.tsx';
import { Steps } from './analysis/steps.tsx';
import { deleteFromHere, goTo, goToPly, makeMain, play } from './analysis/study.ts';
import { useEngine } from './analysis/use-engine.ts';
import { useStudy } from './analysis/use-study.ts';
import { moveInWords, outlookInWords, turnInWords } from './analysis/wording.ts';
import { loadWords, say, t } from './words.ts';

function Analysis(): JSX.Element {
  const { study, refusal, change, replace, load } = useStudy();
  const { findings, briefs, hasFailed } = useEngine({ ...study, game: finishedGame(study) });
  const { moves } = study;
  const show = (position: string): void => change((latest) => goTo(latest, position));
  const turn = turnInWords(moves);
  useEffect(() => {
    document.title = `${turn} · ${t('analyse.title')} · Fours`;
  }, [turn]);
  return (
    <main class="analysis">
      <h1 class="unseen">{t('analyse.title')}</h1>
      <p class="problem" role="alert">
        {refusal && t('analyse.unreadable', { cause: say(faultInWords(refusal.fault)) })}
        {!refusal && hasFailed && t('analyse.failed')}
      </p>
      <div class="position">
        <ResultsBoard
          moves={moves}
          findings={findings}
          hasFailed={hasFailed}
          onDrop={(column) => change((latest) => play(latest, column))}
        />
        <Legend />
      </div>
      <section class="tools">
        <Steps study={study} change={change} />
        <div class="summary" role="status">
          <p class={mistakeOf(findings, moves) ? 'costly' : 'note'}>
            {moveInWords(findings, moves)}
          </p>
          <p>
            <strong>{turn}</strong> <span>{!hasFailed && outlookInWords(findings, moves)}</span>
          </p>
        </div>
        <Lessons briefs={briefs} change={change} />
        <Graph
          study={study}
          findings={findings}
          onPick={(ply) => change((latest) => goToPly(latest, ply))}
        />
        <MoveList study={study} findings={findings} onPick={show} />
        <div class="actions edits">
          <button
            type="button"
            disabled={study.line === study.lines[0]}
            onClick={() => change(makeMain)}
          >
            {t('analyse.makeMain')}
          </button>
          <button type="button" disabled={!moves} onClick={() => replace(deleteFromHere(study))}>
            {t('analyse.delete')}
          </button>
        </div>
        <MovesForm study={study} refusal={refusal} load={load} />
      </section>
    </main>
  );
}

await loadWords(undefined, 'analysis-words');
render(<Analysis />, document.body);
