// The two WebAssembly engines, in Node or in a browser. Each loads a text, and gives a function that
// solves `run(R)` and returns the answer as text.

export async function hornbook({ load }, text) {
  const program = await load(text, { syntax: 'prolog' });
  return () => program.solveOnce('run(R)')?.text;
}

export async function swipl(start, text) {
  const { FS, prolog } = await start({ arguments: ['-q', '-O'] });
  FS.writeFile('/program.pl', text);
  prolog.call("load_files('/program.pl', [])");
  return () => prolog.query('run(_Result), term_to_atom(run(_Result), Text)').once().Text;
}

export function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}
