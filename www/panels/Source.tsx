import { computed } from '@preact/signals';
import { isCurrent, live } from '../state/dialogue.ts';
import { embedded } from '../state/preferences.ts';
import { currentProblems, diagnosis } from '../state/problems.ts';
import { relocated } from '../state/relocate.ts';
import { request, runaway, status, warnings } from '../state/request.ts';
import { example } from '../state/workspace.ts';
import { About } from './About.tsx';
import { FileBody } from './FileBody.tsx';
import { FileTabs } from './FileTabs.tsx';
import { GoalBar } from './GoalBar.tsx';
import { Problems } from './Problems.tsx';
import { Transcript } from './Transcript.tsx';

/** Its fix is an edit of the text that ran, so it goes with that text. */
const blamed = computed(() => (runaway.value && isCurrent(request.value) ? [runaway.value] : []));

/** The parser's problems, and the run's for as long as the text is the one that ran. */
const underlined = computed(() => {
  const raised = isCurrent(request.value) && status.value.kind === 'error' ? [status.value.problem] : [];
  return currentProblems.value && [...currentProblems.value, ...raised, ...blamed.value];
});

/** The parser knows nothing of operators that goals have declared, so it cannot then judge a goal. */
const listed = computed(() => {
  const problems = [...blamed.value, ...(diagnosis.value?.problems ?? [])];
  const readsOtherwise = isCurrent(live.value?.request) && live.value?.changes.value?.syntax;
  const isMore = diagnosis.value?.goal.trim() === ';';
  return readsOtherwise || isMore ? problems.filter(({ place }) => place?.in !== 'goal') : problems;
});

function AllProblems() {
  return (
    <>
      <Problems label="Problems" problems={listed.value} fixable />
      <Problems label="Warnings while solving" problems={relocated(warnings.value, request.value)} />
    </>
  );
}

export function Source() {
  return (
    <section class="source" aria-label="Editor" tabIndex={-1}>
      {example.value && !embedded && <About example={example.value} />}
      <div class="workbench">
        <FileTabs problems={listed.value} />
        <FileBody problems={underlined} />
        <AllProblems />
        <Transcript />
        <GoalBar />
      </div>
    </section>
  );
}
