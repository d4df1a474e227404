// The rows of a data file. The one that a proof or a reason cites is chosen.
import type { Arrangement, DataHandle, DataSummary } from 'hornbook/playground';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Remote } from '../engine/protocol.ts';
import { showAs } from '../state/data-file.ts';
import { jump } from '../state/screen.ts';
import { litPlace } from '../state/stage.ts';
import { isIn } from '../state/tabs.ts';
import { AS_FOUND } from '../state/turn.ts';
import { Grid } from '../ui/Grid.tsx';
import { GridTools } from '../ui/GridTools.tsx';

interface Props {
  name: string;
  table: Remote<DataHandle>;
  summary: DataSummary;
}

export function DataTable({ name, table, summary }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [arrangement, arrange] = useState<Arrangement>(AS_FOUND);
  const [shown, setShown] = useState(summary.rows);
  const [line, setLine] = useState<number>();
  const [current, setCurrent] = useState<number>();
  const faulty = new Set(
    summary.problems.filter(({ severity }) => severity === 'error').map(({ place }) => place?.line),
  );
  // A lost worker is reported by whatever asks it for more.
  const rowOf = (wanted: number, among = arrangement) => table.rowOf(among, wanted).catch(() => undefined);

  const lit = litPlace.value && isIn(litPlace.value, name) ? litPlace.value.line : undefined;
  useLayoutEffect(() => setLine((chosen) => lit ?? chosen), [lit]);
  useLayoutEffect(() => {
    void (line === undefined ? setCurrent(undefined) : rowOf(line).then(setCurrent));
  }, [line, arrangement, table]);

  // A row that is cited is shown in the table. A fault is mended in the text, where the editor takes the jump.
  const sought = jump.value && isIn(jump.value.place, name) ? jump.value.place.line : undefined;
  useEffect(() => {
    if (sought === undefined) return;
    void rowOf(sought, AS_FOUND).then((row) => {
      if (row === undefined || summary.problems.some(({ place }) => place?.line === sought))
        return showAs(name, 'text');
      jump.value = undefined;
      arrange(AS_FOUND);
      setLine(sought);
      frame.current?.querySelector<HTMLElement>('[role="grid"]')?.focus();
    });
  }, [sought]);

  const fetch = async (first: number, count: number) => {
    const page = await table.page(arrangement, first, count);
    setShown(page.total);
    return page;
  };
  return (
    <div ref={frame} class="data-rows">
      <GridTools
        label="Filter rows"
        filter={arrangement.filter}
        onFilter={(filter) => arrange({ ...arrangement, filter })}
        shown={shown}
        total={summary.rows}
      />
      <Grid
        label={`Rows of ${name}`}
        numberedBy="line"
        notes={summary.types}
        fetch={fetch}
        version={JSON.stringify(arrangement)}
        current={current}
        onPick={({ number }) => setLine(number)}
        isFaulty={({ number }) => faulty.has(number)}
        draw={({ text }) => text}
        sort={arrangement.sort}
        onSort={(sort) => arrange({ ...arrangement, sort })}
      />
    </div>
  );
}
