import { anyJobActive } from '../engine/job.ts';
import { focusCameByPointer } from '../ui/input.ts';
import { checkProofText } from './check.ts';
import { saveProgram } from './files.ts';
import { openFiles } from './opening-files.ts';
import { runGoal } from './prompt.ts';
import { stepAmong, stepBy } from './proof.ts';
import { stepBack, stepForward } from './replay.ts';
import { stop } from './run.ts';
import { dialog, tab } from './screen.ts';
import { placingSteps } from './stage.ts';

/** These use the arrow keys themselves. */
const OWN_ARROWS =
  'input, select, textarea, [contenteditable], [role="tab"], [role="tree"], [role="listbox"], hr';
/** Whoever clicked one of these has made their choice, and means the arrows for the steps. */
const CHOICES = '[type="radio"], [type="checkbox"], [role="tab"]';

const within = (event: Event, selector: string) =>
  event.target instanceof Element && event.target.closest(selector) !== null;

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey) {
    // There it sends the line. To run the goal again would end the one that is reading.
    if (event.key === 'Enter' && within(event, '.input-row')) return undefined;
    if (event.key === 'Enter') return within(event, '.check') ? checkProofText : runGoal;
    if (event.key === '.' && anyJobActive.value) return stop;
    return event.key === 's' ? saveProgram : undefined;
  }
  const direction = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
  if (!direction || event.altKey) return undefined;
  if (
    event.shiftKey &&
    tab.value === 'proof' &&
    !within(event, '[type="text"], [type="search"], [contenteditable]')
  ) {
    return () => stepAmong(placingSteps.value, direction);
  }
  const isChosen = within(event, CHOICES) && focusCameByPointer();
  if (within(event, OWN_ARROWS) && !isChosen) return undefined;
  if (tab.value === 'search') return direction > 0 ? () => stepForward() : stepBack;
  return tab.value === 'proof' ? () => stepBy(direction) : undefined;
}

/** Both listen before the editor does, which has its own uses for these keys and for dropped files. */
export function listenForShortcuts(): void {
  const first = { capture: true };
  addEventListener(
    'keydown',
    (event) => {
      const action = dialog.value ? undefined : actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    first,
  );
  const onFiles = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop')
      void openFiles([...event.dataTransfer.files], within(event, '.check') ? 'proof' : 'program');
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onFiles, first);
}
