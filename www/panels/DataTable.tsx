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

/** A row by its line, and by its place too if it was picked among the rows. */
interface Choice {
  line: number;
  place?: number;
  among?: Arrangement;
}

export function DataTable({ name, table, summary }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [arrangement, arrange] = useState<Arrangement>(AS_FOUND);
  const [shown, setShown] = useState(summary.rows);
  const [chosen, choose] = useState<Choice>();
  const [current, setCurrent] = useState<number>();
  const faulty = new Set(
    summary.problems.filter(({ severity }) => severity === 'error').map(({ place }) => place?.line),
  );
  // A lost worker is reported by whatever asks it for more.
  const rowOf = (wanted: number, among = arrangement) => table.rowOf(among, wanted).catch(() => undefined);

  /** Rows of JSON may share a line, which then names none of them. */
  const isShared = async (wanted: number) => {
    const first = /\.json$/i.test(name) ? await rowOf(wanted, AS_FOUND) : undefined;
    if (first === undefined) return false;
    const next = await table.page(AS_FOUND, first + 1, 1).catch(() => undefined);
    return next?.rows[0]?.number === wanted;
  };
  const placeOf = async (wanted: number, among = arrangement) =>
    (await isShared(wanted)) ? undefined : rowOf(wanted, among);

  const lit = litPlace.value && isIn(litPlace.value, name) ? litPlace.value : undefined;
  useLayoutEffect(() => lit && choose({ line: lit.line }), [lit?.from]);
  useLayoutEffect(() => {
    if (!chosen || chosen.among === arrangement) return setCurrent(chosen?.place);
    let isLatest = true;
    void placeOf(chosen.line).then((place) => isLatest && setCurrent(place));
    return () => {
      isLatest = false;
    };
  }, [chosen, arrangement, table]);

  // A row that is cited is shown in the table. A fault is mended in the text, where the editor takes the jump.
  const sought = jump.value && isIn(jump.value.place, name) ? jump.value.place.line : undefined;
  useEffect(() => {
    if (sought === undefined) return;
    void placeOf(sought, AS_FOUND).then((row) => {
      if (row === undefined || summary.problems.some(({ place }) => place?.line === sought))
        return showAs(name, 'text');
      jump.value = undefined;
      arrange(AS_FOUND);
      choose({ line: sought });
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
        chosen={chosen}
        onPick={({ number }, place) => choose({ line: number, place, among: arrangement })}
        isFaulty={(row, near) =>
          faulty.has(row.number) && near.every((other) => other === row || other.number !== row.number)
        }
        draw={({ text }) => text}
        sort={arrangement.sort}
        onSort={(sort) => arrange({ ...arrangement, sort })}
      />
    </div>
  );
}
