import { EditorView } from '@codemirror/view';
import { computed } from '@preact/signals';
import { assistance } from '../editor/assistance.ts';
import { TextEditor } from '../editor/TextEditor.tsx';
import { isCurrent, live } from '../state/dialogue.ts';
import { embedded } from '../state/preferences.ts';
import { currentProblems, diagnosis } from '../state/problems.ts';
import { request, status, warnings } from '../state/request.ts';
import { litPlace } from '../state/stage.ts';
import { edit, example, files, opening, program } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { About } from './About.tsx';
import { GoalBar } from './GoalBar.tsx';
import { Problems } from './Problems.tsx';
import { Transcript } from './Transcript.tsx';

/** The parser's problems, and the run's for as long as the text is the one that ran. */
const underlined = computed(() => {
  const raised = isCurrent(request.value) && status.value.kind === 'error' ? [status.value.problem] : [];
  return currentProblems.value && [...currentProblems.value, ...raised];
});

/** The parser knows nothing of operators that goals have declared, so it cannot then judge a goal. */
const listed = computed(() => {
  const problems = diagnosis.value?.problems ?? [];
  const readsOtherwise = isCurrent(live.value?.request) && live.value?.changes.value?.syntax;
  const isMore = diagnosis.value?.goal.trim() === ';';
  return readsOtherwise || isMore ? problems.filter(({ place }) => place?.in !== 'goal') : problems;
});

function OpenedFiles() {
  if (files.value.length === 0) return null;
  return (
    <ul class="opened-files" aria-label="Opened files">
      {files.value.map((file) => (
        <li key={file.name}>
          {file.name}
          <Button
            look="icon"
            icon="close"
            label={`Close ${file.name}`}
            onClick={() => edit({ files: files.value.filter((other) => other !== file) })}
          />
        </li>
      ))}
    </ul>
  );
}

function AllProblems() {
  return (
    <>
      <Problems label="Problems" problems={listed.value} fixable />
      <Problems label="Warnings while solving" problems={warnings.value} />
    </>
  );
}

export function Source() {
  return (
    <section class="source" aria-label="Editor" tabIndex={-1}>
      {example.value && !embedded && <About example={example.value} />}
      <div class="workbench">
        <OpenedFiles />
        <TextEditor
          label="Program"
          holds="program"
          text={program}
          opening={opening}
          onEdit={(text) => edit({ program: text })}
          problems={underlined}
          lit={litPlace}
          extensions={[assistance, EditorView.lineWrapping]}
        />
        <AllProblems />
        <Transcript />
        <GoalBar />
      </div>
    </section>
  );
}
