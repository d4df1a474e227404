// Solves one program with one engine, in a browser. It is a classic worker, since swipl-wasm is a classic script.

async function timings({ engine, text, runs }) {
  const { hornbook, swipl, timed } = await import('./wasm-engines.mjs');
  if (engine === 'swipl') importScripts('../node_modules/swipl-wasm/dist/swipl/swipl-bundle.js');
  const solve =
    engine === 'swipl'
      ? await swipl(globalThis.SWIPL, text)
      : await hornbook(await import('../../pkg/index.js'), text);
  const first = timed(solve);
  // The browser optimises the engine meanwhile.
  await new Promise((resolve) => setTimeout(resolve, 2000));
  return [first, ...Array.from({ length: runs }, () => timed(solve))];
}

addEventListener('message', ({ data }) =>
  timings(data).then(
    (timings) => postMessage({ timings }),
    (error) => postMessage({ error: String(error) }),
  ),
);
