import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { selectAnswer, selected } from '../state/answer.ts';
import { arrangeTable, downloadAnswers, tableArrangement } from '../state/answer-table.ts';
import { complete, found, session } from '../state/request.ts';
import { Button } from '../ui/Button.tsx';
import { Grid } from '../ui/Grid.tsx';
import { GridTools } from '../ui/GridTools.tsx';
import { RowTerm } from './Term.tsx';

/** Every answer found, with a column for each variable. Choosing a row shows its proof. */
export function AnswerTable() {
  const [run, arranged, total, answer] = [session.value, tableArrangement.value, found.value, selected.value];
  const version = useMemo(() => ({}), [run, arranged, total]);
  const [shown, setShown] = useState(total);
  const [current, setCurrent] = useState<number>();
  useLayoutEffect(() => {
    let isLatest = true;
    // A lost worker is reported by the run's status.
    const row = answer === undefined ? undefined : run?.rowOf(arranged, answer).catch(() => undefined);
    void Promise.resolve(row).then((place) => isLatest && setCurrent(place));
    return () => {
      isLatest = false;
    };
  }, [version, answer]);
  const fetch = async (first: number, count: number) => {
    const page = (await run?.table(arranged, first, count)) ?? { columns: [], total: 0, rows: [] };
    setShown(page.total);
    return page;
  };
  return (
    <>
      <GridTools
        label="Filter answers"
        filter={arranged.filter}
        onFilter={(filter) => arrangeTable({ filter })}
        shown={shown}
        total={total}
        isOpen={!complete.value}
      >
        <Button look="icon" icon="download" label="Download the table as CSV" onClick={downloadAnswers} />
      </GridTools>
      <Grid
        label="Answers"
        numberedBy="no."
        fetch={fetch}
        version={version}
        current={current}
        chosen={answer}
        onPick={({ number }) => selectAnswer(number - 1)}
        draw={({ text, kind }) => (kind === 'text' ? text : <RowTerm text={text} />)}
        sort={arranged.sort}
        onSort={(sort) => arrangeTable({ sort })}
      />
    </>
  );
}
