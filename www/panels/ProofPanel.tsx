import { runner } from '../engine/connection.ts';
import { proving, selected, unproved } from '../state/answer.ts';
import { proof } from '../state/proof.ts';
import { Empty } from '../ui/Empty.tsx';
import { ProofPlayer, ProofTools } from './ProofPlayer.tsx';
import { ProofRows } from './ProofRows.tsx';
import { StepCard } from './StepCard.tsx';

export function ProofPanel() {
  if (!proof.value) {
    return (
      <Empty title={proving.value ? (runner.loading ?? 'Writing the proof…') : 'No proof to show'}>
        <p>{selected.value === undefined ? 'The proof of each answer appears here.' : unproved.value}</p>
      </Empty>
    );
  }
  return (
    <div class="panel" aria-busy={proving.value}>
      <ProofPlayer />
      <div class="panel-body">
        <div class="panel-main">
          <ProofRows />
          <ProofTools />
        </div>
        <StepCard />
      </div>
    </div>
  );
}
