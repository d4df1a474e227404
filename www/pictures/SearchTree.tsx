import type { SearchNode } from 'hornbook/playground';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Scroller } from '../ui/Scroller.tsx';

const COLUMN = 26;
const LEVEL = 34;
const MARGIN = 26;
const RADIUS = 10;

interface Placed extends SearchNode {
  x: number;
  y: number;
}

/** A first child stands under its parent and each later one in a new column, so nothing moves as the tree grows. */
function place(nodes: SearchNode[]): Map<number, Placed> {
  const placed = new Map<number, Placed>();
  const hasChild = new Set<number | undefined>();
  let right = MARGIN;
  for (const node of nodes) {
    const parent = placed.get(node.parent ?? -1);
    if (hasChild.has(node.parent)) right += COLUMN;
    const x = parent && !hasChild.has(node.parent) ? parent.x : right;
    placed.set(node.id, { ...node, x, y: parent ? parent.y + LEVEL : MARGIN });
    hasChild.add(node.parent);
  }
  return placed;
}

function edge(parent: Placed, { x, y }: Placed): string {
  return x === parent.x
    ? `M${x} ${parent.y}V${y}`
    : `M${parent.x} ${parent.y}v${LEVEL / 2}H${x - 6}q6 0 6 6V${y}`;
}

/** The value that a label such as "Qs[3] = 8" ends in, if it fits in a node. */
const chosenValue = (label: string) => /= (\S{1,2})$/.exec(label)?.[1];

/** A dead end is a failed node with none below it. A root is a goal, and not a decision. */
function describe(nodes: SearchNode[], answers: number): string {
  const parents = new Set(nodes.map(({ parent }) => parent));
  const decisions = nodes.filter(({ parent }) => parent !== undefined);
  const deadEnds = nodes.filter(({ id, state }) => state === 'failed' && !parents.has(id));
  return `Decisions shown: ${decisions.length}. Dead ends shown: ${deadEnds.length}. Answers so far: ${answers}.`;
}

interface Props {
  nodes: SearchNode[];
  current: number;
  answers: number;
}

export function SearchTree({ nodes, current, answers }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const placed = place(nodes);
  const all = [...placed.values()];
  const here = placed.get(current);
  const path = new Set<number>();
  for (let node = here; node; node = placed.get(node.parent ?? -1)) path.add(node.id);
  const edges = (list: Placed[]) =>
    list.map((node) => edge(placed.get(node.parent ?? -1) ?? node, node)).join('');

  useLayoutEffect(() => {
    const frame = svg.current?.parentElement;
    if (frame && here)
      frame.scrollTo(here.x - frame.clientWidth * 0.7, here.y - frame.clientHeight + 2 * LEVEL);
  }, [here?.x, here?.y]);

  return (
    <Scroller label="Search tree" class="search-tree">
      <svg
        ref={svg}
        role="img"
        aria-label={describe(nodes, answers)}
        width={Math.max(0, ...all.map(({ x }) => x)) + 160}
        height={Math.max(0, ...all.map(({ y }) => y)) + MARGIN}
      >
        <path class="edges" d={edges(all)} />
        <path class="edges on-path" d={edges(all.filter(({ id }) => path.has(id)))} />
        {all.map(({ id, x, y, label, state }) => (
          <g
            key={id}
            class={`node node-${state}`}
            data-on-path={path.has(id) || undefined}
            transform={`translate(${x} ${y})`}
          >
            <title>{label}</title>
            {id === current && <circle class="halo" r={RADIUS + 4} />}
            <circle r={chosenValue(label) ? RADIUS : RADIUS / 2} />
            <text>{chosenValue(label)}</text>
          </g>
        ))}
        {here && (
          <text class="node-label" x={here.x + RADIUS + 10} y={here.y}>
            {here.label}
          </text>
        )}
      </svg>
    </Scroller>
  );
}
