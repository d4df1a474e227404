import { batch, signal } from '@preact/signals';
import type { Place, RunRequest, WhyNotHandle, WhyNotView } from 'hornbook/playground';
import { checker, runner } from '../engine/connection.ts';
import { type Await, finish, Job, SLICE_MS, Slot } from '../engine/job.ts';
import type { Remote } from '../engine/protocol.ts';
import { stem } from '../text/file-names.ts';
import { isSameProgram, live, viewed } from './dialogue.ts';
import { download } from './files.ts';
import { Inquiry, started } from './inquiry.ts';
import { reportError } from './notices.ts';
import { view } from './screen.ts';
import { mainName } from './workspace.ts';

export const whyNot = new Inquiry<WhyNotView>();
/** The goal in the tab's own box. */
export const expected = signal('');
/** It leaves out all that the dialogue has changed. */
export const isAfresh = signal(false);
/** It is of the chosen answer, and not of a goal of its own. */
export const followsAnswer = signal(false);
export const blamed = signal<{ node: number; place: Place | undefined } | undefined>(undefined);

export const showsNearMisses = signal(true);

/** The engine's side of the explanation on view, from which it is saved. */
const explained = new Slot<WhyNotHandle>();
/** What that was asked. */
let explainedRequest: RunRequest | undefined;
export const saving = new Job();

export const CAUSES: ReadonlySet<string> = new Set([
  'test',
  'constraint',
  'missing',
  'head',
  'negation',
  'error',
]);

/** The cause that the summary names, or else the last one. */
function mainCause({ outcome, nodes, summary }: WhyNotView): number {
  if (outcome === 'holds') return nodes.length > 0 ? 0 : -1;
  const named = nodes.findLastIndex(({ kind, goal }) => CAUSES.has(kind) && summary.includes(`\`${goal}\``));
  return named >= 0 ? named : nodes.findLastIndex(({ kind }) => CAUSES.has(kind));
}

export function clearWhyNot(): void {
  // A goal that the user typed stays, to be asked again after an edit.
  const asked = whyNot.request.value;
  if (asked && asked === viewed.value?.request && expected.value === asked.goal) expected.value = '';
  followsAnswer.value = false;
  whyNot.clear();
  saving.cancel();
  explained.set(undefined);
  blamed.value = undefined;
}

/** The goal on view is explained as it ran, and any other as it would run next. */
export function begin(request: RunRequest) {
  const [shown, latest] = [viewed.value, live.value];
  const isShown = shown?.request.goal === request.goal && isSameProgram(shown.request, request);
  if (isShown && shown.run.value) return shown.run.value.whyNot(view.value);
  if (latest?.run.value && latest.takesGoals && isSameProgram(latest.request, request))
    return latest.run.value.whyNotNext(request, view.value);
  return runner.playground.whyNot(request, view.value);
}

interface Options {
  afresh?: boolean;
  /** The line to choose, instead of the main cause. */
  node?: number;
}

/** Makes room for another explanation. */
export function prepare({ afresh = false, node }: Options): void {
  batch(() => {
    clearWhyNot();
    isAfresh.value = afresh;
    if (node !== undefined) blamed.value = { node, place: undefined };
  });
}

export async function explain(
  wait: Await,
  request: RunRequest,
  inquiry: Remote<WhyNotHandle>,
  chosen?: number,
): Promise<WhyNotView> {
  explained.set(inquiry);
  explainedRequest = request;
  if (!showsNearMisses.value) await wait(inquiry.hideNearMisses());
  let found = await wait(inquiry.advance(SLICE_MS));
  while (!found) found = await wait(inquiry.advance(SLICE_MS));
  const node = chosen !== undefined && found.nodes[chosen] ? chosen : mainCause(found);
  blamed.value = node < 0 ? undefined : { node, place: found.nodes[node]?.place };
  return found;
}

export function askWhyNot(request: RunRequest, options: Options = {}): void {
  batch(() => {
    prepare(options);
    expected.value = request.goal;
  });
  whyNot.ask(request, async (wait) => {
    const begun = options.afresh ? runner.playground.whyNot(request, view.value) : begin(request);
    return explain(wait, request, started(await wait(begun)), options.node);
  });
}

/** Has the yes or the no checked, and downloads it with its reasons. */
export function saveReason(): void {
  const [inquiry, request] = [explained.value, explainedRequest];
  if (!inquiry || !request) return;
  void saving.start(async (wait) => {
    let reason = await wait(inquiry.reason(SLICE_MS));
    while (!reason) reason = await wait(inquiry.reason(SLICE_MS));
    const html = await finish(wait, await wait(checker.root.save(request, reason)));
    download(`${stem(mainName.value)}-reason.html`, html);
  }, reportError);
}

/** Asks the same again, for a picture in another view. */
export function redrawWhyNot(): void {
  const [request, typed] = [whyNot.request.value, expected.value];
  if (!request || followsAnswer.value) return;
  askWhyNot(request, { afresh: isAfresh.value, node: blamed.value?.node });
  expected.value = typed;
}
