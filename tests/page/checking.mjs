// Has proofs checked as the page does, by the checker's own module.
import { readFileSync } from 'node:fs';
import { bundled } from '../../www/bundle.mjs';

const NO_END = Number.POSITIVE_INFINITY;
const { openChecker } = await bundled('pkg/src/page-checker.ts');

export const checker = await openChecker(
  readFileSync(new URL('../../pkg/hornbook-checker_bg.wasm', import.meta.url)),
);

/** The verdict that stands beside an answer of a run of this request. */
export function verdictOn(request, run, answer = 0) {
  const [proof, [row]] = [run.prove(answer, NO_END), run.answers(answer, 1)];
  return checker.judge(request, proof.context(), proof.document(), row).advance(NO_END);
}

export function countCheck(playground, request, run) {
  const found = run.found(NO_END);
  const evidence = playground.recount(request, found).value.advance(NO_END);
  return checker.count(request, found.answers, evidence).advance(NO_END);
}
