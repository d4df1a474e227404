const paths = {
  play: 'M5 3.2v9.6l8-4.8z',
  pause: 'M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z',
  stop: 'M4.5 4.5h7v7h-7z',
  first: 'M4 3.5v9M12 3.5 7.5 8l4.5 4.5',
  last: 'M12 3.5v9M4 3.5 8.5 8 4 12.5',
  left: 'M10 3.5 5.5 8l4.5 4.5',
  right: 'M6 3.5 10.5 8 6 12.5',
  down: 'M4 6l4 4 4-4',
  up: 'M4 10l4-4 4 4',
  over: 'M2.5 9a5.6 5.6 0 0 1 10.6-1.5M13.5 4v3.8H9.7M8 12.5v.01',
  close: 'M4 4l8 8M12 4l-8 8',
  check: 'M3.2 8.6l3 3 6.6-7',
  alert: 'M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.01',
  info: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.5V11M8 5.2v.01',
  help: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.6-.9 1.2M8 11.2v.01',
  open: 'M2 12.5v-9h4l1.5 1.7H14v7.3z',
  download: 'M8 2.5v7.5M4.8 7 8 10.2 11.2 7M3 13.3h10',
  link: 'M6.5 9.5l3-3M7.2 4.6l1-1a2.95 2.95 0 0 1 4.2 4.2l-1 1M8.8 11.4l-1 1a2.95 2.95 0 0 1-4.2-4.2l1-1',
  external: 'M6.5 3.5H3v9.5h9.5V9.5M9.5 2.5h4v4M13.5 2.5l-6 6',
  code: 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  sun: 'M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.8.8M11.8 11.8l.8.8M3.4 12.6l.8-.8M11.8 4.2l.8-.8',
  moon: 'M13.5 9.6A5.8 5.8 0 0 1 6.4 2.5a5.8 5.8 0 1 0 7.1 7.1',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.4 10.4l3.3 3.3',
  swap: 'M4.5 13.5v-6a3 3 0 0 1 3-3h6M11.2 2.2l2.3 2.3-2.3 2.3M2.2 11.2l2.3 2.3 2.3-2.3',
  sliders: 'M2.5 5h7M12.5 5h1M2.5 11h1M6.5 11h7M11 3.2v3.6M5 9.2v3.6',
  expand: 'M5 6l3-3 3 3M5 10l3 3 3-3',
  collapse: 'M5 3l3 3 3-3M5 13l3-3 3 3',
  plus: 'M8 3v10M3 8h10',
  trash: 'M3 4.5h10M6.3 4.5v-2h3.4v2M4.3 4.5l.6 9h6.2l.6-9',
  pencil: 'M10.8 2.8l2.4 2.4-7.4 7.4-3.1.7.7-3.1zM9.3 4.3l2.4 2.4',
  more: 'M3.2 7.5v1M8 7.5v1M12.8 7.5v1M2.7 8h1M7.5 8h1M12.3 8h1',
  undo: 'M5.5 3 2.8 5.7l2.7 2.7M3 5.7h6.6a3.6 3.6 0 0 1 0 7.2H6',
  dot: 'M8 8v.01',
} as const;

export type IconName = keyof typeof paths;

const solid: ReadonlySet<IconName> = new Set(['play', 'pause', 'stop']);

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} fill={solid.has(name) ? 'currentColor' : 'none'} />
    </svg>
  );
}
