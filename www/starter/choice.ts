// Which visits begin with the starters. Any other would only fetch them in vain.

/** The examples that the starters can run. Each one adds to the first load. */
export const STARTER_EXAMPLES = ['queens', 'family', 'merge-sort'];

export function beginsWithStarters(): boolean {
  try {
    // It has the whole modules.
    if (navigator.serviceWorker.controller) return false;
  } catch {
    // Sandboxed frames and plain HTTP have no service workers.
  }
  return location.hash === '' || STARTER_EXAMPLES.some((name) => location.hash === `#example=${name}`);
}
