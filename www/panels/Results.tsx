import { computed } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { answerShare } from '../state/preferences.ts';
import { output } from '../state/request.ts';
import { TAB_NAMES, type TabName, tab } from '../state/screen.ts';
import { replayed } from '../state/stage.ts';
import { hasTests } from '../state/tests.ts';
import { Split } from '../ui/Split.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { AnswerBar } from './AnswerBar.tsx';
import { CheckPanel } from './CheckPanel.tsx';
import { OutputPanel } from './OutputPanel.tsx';
import { ProofPanel } from './ProofPanel.tsx';
import { MomentCard, SearchPanel } from './SearchPanel.tsx';
import { Stage } from './Stage.tsx';
import { TestsPanel } from './TestsPanel.tsx';
import { VerdictCard } from './VerdictCard.tsx';
import { WhyNotPanel } from './WhyNotPanel.tsx';

const PANELS: Record<TabName, [string, FunctionComponent]> = {
  proof: ['Proof', ProofPanel],
  'why-not': ['Why not', WhyNotPanel],
  tests: ['Tests', TestsPanel],
  search: ['Search', SearchPanel],
  check: ['Check a proof', CheckPanel],
  output: ['Output', OutputPanel],
};

const hasOutput = computed(() => output.value.pieces.length > 0);

/** A verdict beside a half-built board would seem to be about it. */
function Commentary() {
  return replayed.value ? <MomentCard now={replayed.value} /> : <VerdictCard />;
}

function Details() {
  const tabs = TAB_NAMES.filter((name) => name !== 'tests' || hasTests.value).map((name) => ({
    name,
    label: PANELS[name][0],
    marked: name === 'output' && hasOutput.value,
  }));
  const [, Panel] = PANELS[tab.value];
  const choose = (name: TabName) => {
    tab.value = name;
  };
  return (
    <Tabs label="Details" tabs={tabs} current={tab.value} onChange={choose}>
      <Panel />
    </Tabs>
  );
}

export function Results() {
  return (
    <Split label="Height of the answer" direction="rows" share={answerShare}>
      <section class="answer" aria-label="Answer">
        <AnswerBar />
        <div class="answer-body">
          <Stage />
          <Commentary />
        </div>
      </section>
      <Details />
    </Split>
  );
}
