// What the user last did, for the parts of the page that treat the keyboard and the pointer differently.

let latest: Event | undefined;
let focusing: Event | undefined;

for (const type of ['keydown', 'pointerdown', 'wheel']) {
  const note = (event: Event) => {
    latest = event;
    // A click on what has the focus already moves none.
    if (type === 'pointerdown') focusing = event;
  };
  addEventListener(type, note, { capture: true, passive: true });
}
addEventListener(
  'focus',
  ({ target }) => {
    if (target instanceof Element) focusing = latest;
  },
  { capture: true },
);

export const latestInput = (): Event | undefined => latest;

export const focusCameByPointer = (): boolean => focusing instanceof PointerEvent;

export const focusCameByTab = (): boolean => focusing instanceof KeyboardEvent && focusing.key === 'Tab';
