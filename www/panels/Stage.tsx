import type { Picture } from 'hornbook/playground';
import { Board } from '../pictures/Board.tsx';
import { fittingViews } from '../state/answer.ts';
import { viewed } from '../state/dialogue.ts';
import { goToStep } from '../state/proof.ts';
import { found, status } from '../state/request.ts';
import { listing, view } from '../state/screen.ts';
import { changeView, scene } from '../state/stage.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { AnswerList } from './AnswerList.tsx';
import { AnswerTable } from './AnswerTable.tsx';
import { Problems } from './Problems.tsx';

type Shown = Picture['kind'] | 'terms' | 'table';

const NAMES: Record<Shown, string> = {
  chessboard: 'Board',
  figure: 'Figure',
  grid: 'Grid',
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

function NoAnswer() {
  const state = status.value;
  if (state.kind === 'refused') {
    return (
      <Problems label="Errors" problems={state.problems.filter(({ severity }) => severity === 'error')} />
    );
  }
  if (state.kind === 'working') return <Empty title="Searching…" />;
  if (state.kind === 'reading') return <Empty title="The program is waiting for your input" />;
  if (state.kind === 'idle') {
    return (
      <Empty title="Nothing asked yet">
        <p>Write a program and a goal, then press Run.</p>
      </Empty>
    );
  }
  return (
    <Empty
      title={state.kind === 'finished' ? 'There is no answer' : 'No answer was found before the search ended'}
    />
  );
}

const Answers = () => (listing.value === 'table' ? <AnswerTable /> : <AnswerList />);

function Raised() {
  return status.value.kind === 'error' ? <Problems label="Error" problems={[status.value.problem]} /> : null;
}

/** The answer as a picture, or all answers as a list. */
export function Stage() {
  const any = found.value > 0;
  const drawn = scene.value;
  return (
    <div class="stage" data-drawn={drawn ? '' : undefined}>
      <Raised />
      {drawn && (
        <div class="board-frame">
          <Board scene={drawn} onPick={goToStep} />
        </div>
      )}
      {!drawn && (any ? <Answers key={viewed.value} /> : <NoAnswer />)}
      {(drawn || any || view.value.kind === 'none') && <ViewMenu />}
    </div>
  );
}
