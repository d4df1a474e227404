import { computed } from '@preact/signals';
import type { ComponentChildren, FunctionComponent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { resultsWidth, scrolling, stacked } from '../state/arrangement.ts';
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
import { holdTabsStill, useReveal } from './reveal.ts';
import { MomentCard, SearchPanel } from './SearchPanel.tsx';
import { Stage } from './Stage.tsx';
import { TestsPanel } from './TestsPanel.tsx';
import { VerdictCard } from './VerdictCard.tsx';
import { WhyNotPanel } from './WhyNotPanel.tsx';

const CHECK_LABEL = (
  <>
    Check <span class="spare-words">a proof</span>
  </>
);

const PANELS: Record<TabName, [ComponentChildren, FunctionComponent]> = {
  proof: ['Proof', ProofPanel],
  'why-not': ['Why not', WhyNotPanel],
  tests: ['Tests', TestsPanel],
  search: ['Search', SearchPanel],
  check: [CHECK_LABEL, CheckPanel],
  output: ['Output', OutputPanel],
};

const hasOutput = computed(() => output.value.pieces.length > 0);

/** A verdict beside a half-built board would seem to be about it. */
function Commentary() {
  return replayed.value ? <MomentCard now={replayed.value} /> : <VerdictCard />;
}

/** Stacked, the commentary on these tabs goes under the buttons that ask for it. */
const isCommentaryInTab = computed(() => stacked.value && (tab.value === 'search' || tab.value === 'check'));

function Details({ onChoose }: { onChoose: (name: TabName) => void }) {
  const tabs = TAB_NAMES.filter((name) => name !== 'tests' || hasTests.value).map((name) => ({
    name,
    label: PANELS[name][0],
    marked: name === 'output' && hasOutput.value,
  }));
  const [, Panel] = PANELS[tab.value];
  return (
    <Tabs label="Details" tabs={tabs} current={tab.value} onChange={onChoose}>
      <Panel>{isCommentaryInTab.value && <Commentary />}</Panel>
    </Tabs>
  );
}

function Answer() {
  return (
    <section class="answer" aria-label="Answer" tabIndex={-1}>
      <AnswerBar />
      <div class="answer-body">
        {stacked.value && !isCommentaryInTab.value && <Commentary />}
        <Stage />
        {!stacked.value && <Commentary />}
      </div>
    </section>
  );
}

export function Results() {
  const results = useRef<HTMLDivElement>(null);
  useReveal(results);
  useLayoutEffect(() => {
    const measure = () => {
      if (results.current) resultsWidth.value = results.current.offsetWidth;
    };
    const observer = new ResizeObserver(measure);
    if (results.current) observer.observe(results.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const choose = (name: TabName) => {
    if (results.current) holdTabsStill(results.current);
    tab.value = name;
  };
  return (
    <div
      ref={results}
      class="results"
      data-scrolling={scrolling.value}
      data-stacked={stacked.value || undefined}
    >
      <Split label="Height of the answer" direction="rows" share={answerShare}>
        <Answer />
        <Details onChoose={choose} />
      </Split>
    </div>
  );
}
