/**
 * Asks one question at a time, and drops one that a newer has overtaken while it waited; that one gives undefined.
 * A program may take seconds to load, and a question for each keystroke would queue up behind it.
 */
export function newestOnly<Arguments extends unknown[], Result>(
  ask: (...args: Arguments) => Promise<Result>,
): (...args: Arguments) => Promise<Result | undefined> {
  let before: Promise<unknown> = Promise.resolve();
  let newest = 0;
  return (...args) => {
    const own = ++newest;
    const result = before.then(() => (own === newest ? ask(...args) : undefined));
    before = result.catch(() => undefined);
    return result;
  };
}
