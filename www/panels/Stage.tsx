import type { Picture } from 'hornbook/playground';
import { Board } from '../pictures/Board.tsx';
import { Gantt } from '../pictures/Gantt.tsx';
import { fittingViews } from '../state/answer.ts';
import { viewed } from '../state/dialogue.ts';
import { goToStep } from '../state/proof.ts';
import { relocated } from '../state/relocate.ts';
import { found, request, status } from '../state/request.ts';
import { listing, view } from '../state/screen.ts';
import { changeView, explanation, inquiring, replayed, scene, showingRun } from '../state/stage.ts';
import { Button } from '../ui/Button.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { AnswerList } from './AnswerList.tsx';
import { AnswerTable } from './AnswerTable.tsx';
import { NoAnswer } from './NoAnswer.tsx';
import { Problems } from './Problems.tsx';

type Shown = Picture['kind'] | 'terms' | 'table';

const NAMES: Record<Shown, string> = {
  chessboard: 'Board',
  figure: 'Figure',
  grid: 'Grid',
  gantt: 'Gantt',
  terms: 'Terms',
  table: 'Table',
};

function choose(shown: Shown): void {
  if (shown === 'terms' || shown === 'table') {
    listing.value = shown;
    changeView({ kind: 'none' });
  } else {
    changeView({ kind: shown });
  }
}

function ViewMenu() {
  const drawn = scene.value?.picture.kind;
  const choices = new Set<Shown>([...fittingViews.value, drawn ?? 'terms', 'terms', 'table']);
  const options = (Object.entries(NAMES) as [Shown, string][]).filter(([name]) => choices.has(name));
  const { transposed } = view.value;
  return (
    <div class="view-menu">
      <Segmented label="View" options={options} value={drawn ?? listing.value} onChange={choose} />
      {drawn && (
        <Button
          look="icon"
          icon="swap"
          label="Swap rows and columns"
          pressed={transposed}
          onClick={() => changeView({ transposed: !transposed })}
        />
      )}
    </div>
  );
}

const Answers = () => (listing.value === 'table' ? <AnswerTable /> : <AnswerList />);

/** A moment of the search is of the run too. */
const isOfRun = () => showingRun.value || replayed.value !== undefined;

function Raised() {
  if (status.value.kind !== 'error' || !isOfRun()) return null;
  return <Problems label="Error" problems={relocated([status.value.problem], request.value)} />;
}

/** The answer as a picture, or all answers as a list. */
export function Stage() {
  const any = found.value > 0 && isOfRun();
  const drawn = scene.value;
  return (
    <div
      class="stage"
      style={{ '--rows': found.value }}
      data-drawn={drawn ? '' : undefined}
      data-explained={inquiring.value || explanation.value ? '' : undefined}
    >
      <Raised />
      {drawn && (
        <div class="board-frame">
          {drawn.picture.chart ? (
            <Gantt scene={drawn} chart={drawn.picture.chart} onPick={goToStep} />
          ) : (
            <Board scene={drawn} onPick={goToStep} />
          )}
        </div>
      )}
      {!drawn && (any ? <Answers key={viewed.value} /> : <NoAnswer />)}
      {(drawn || any || view.value.kind === 'none') && <ViewMenu />}
    </div>
  );
}
