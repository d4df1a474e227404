// The checker's worker, beside an engine that is wrong. No program makes it so, so its replies are changed.
import { expect, type Playground, test } from './playground.ts';
import { workersOf } from './workers.ts';

const ROOMS = 'taken(700).\nfree(R) :- between(700, 702, R), \\+ taken(R).';

/** Asks which rooms are free, of engines that say `room` for 701 in those of their replies that match `replies`. */
async function askForged(app: Playground, room: string, replies: RegExp): Promise<void> {
  await app.run(ROOMS, 'taken(R)');
  await expect(app.count).toHaveText('The only answer');
  const forge = ({ room, replies }: { room: string; replies: RegExp }) => {
    const post = postMessage;
    globalThis.postMessage = (reply) => {
      const text = JSON.stringify(reply);
      post(/\b701\b/.test(text) && replies.test(text) ? JSON.parse(text.replace(/\b701\b/g, room)) : reply);
    };
  };
  const engines = workersOf(app.page, 'engine');
  await Promise.all(engines.map((worker) => worker.evaluate(forge, { room, replies })));
  await app.ask('free(R)');
}

test('a forged answer with its forged proof fails', async ({ app }) => {
  await askForged(app, '703', /./);
  await expect(app.verdict).toContainText(/^Failed/);
});

test('an answer that is not the claim of its proof has no verdict', async ({ app }) => {
  await askForged(app, '703', /"residue"/);
  await expect(app.verdict).toContainText(/^No verdict The proof is of another claim/);
});

test('a complete check settles nothing of an answer that is not its claim', async ({ app }) => {
  // All but the proof of all the answers.
  await askForged(app, '702', /^(?!.*"document":)/);
  await expect(app.count).toHaveText('All 2 answers, checked');
  await expect(app.verdict).toContainText(/^Checked with obligations/);
  await app.press('Next answer');
  await expect(app.verdict).toContainText('none taken on trust');
});
