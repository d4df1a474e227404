// What each method takes. Anything else is refused, since an option that is ignored may be a limit that is not kept.

type Check = (value: unknown, name: string) => void;
type Fields = Readonly<Record<string, Check>>;

/** A lone surrogate would reach the engine as U+FFFD, which makes different names one. */
export function checkText(value: unknown, name: string): void {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string`);
  const index = value.search(/\p{Surrogate}/u);
  if (index >= 0)
    throw new TypeError(`${name} is not Unicode text: it has a lone surrogate at index ${index}`);
}

export function checkGoals(value: unknown, name: string): void {
  if (value === undefined) return;
  for (const goal of Array.isArray(value) ? value : [value]) checkText(goal, name);
}

export function checkSource(value: unknown): void {
  if (typeof value === 'string') checkText(value, 'the program');
  else if (Array.isArray(value)) checkFiles(value, 'the program');
  else throw new TypeError('the program must be a string, or an array of { name, text }');
}

function checkFiles(value: unknown, name: string): void {
  if (!Array.isArray(value)) throw new TypeError(`${name} must be an array of { name, text }`);
  for (const file of value) {
    checkText(file?.name, 'the name of a file');
    checkText(file.text, `the text of ${file.name}`);
  }
}

function checkSyntax(value: unknown, name: string): void {
  if (value !== 'rules' && value !== 'prolog') throw new TypeError(`${name} must be 'rules' or 'prolog'`);
}

function checkSignal(value: unknown, name: string): void {
  if (typeof (value as AbortSignal | null)?.throwIfAborted !== 'function')
    throw new TypeError(`${name} must be an AbortSignal`);
}

function ofType(type: 'boolean' | 'function' | 'number'): Check {
  return (value, name) => {
    if (typeof value !== type) throw new TypeError(`${name} must be a ${type}`);
  };
}

function checkBound(value: unknown, name: string): void {
  ofType('number')(value, name);
  if (!((value as number) >= 0)) throw new RangeError(`${name} must be 0 or more`);
}

/** The tag also tells an array, a Map or an AbortSignal, whose contents would not be looked at. */
function checkObject(value: unknown, name: string): void {
  if (Object.prototype.toString.call(value) !== '[object Object]')
    throw new TypeError(`${name} must be an object`);
}

/** Only its own fields are read, and a binding that was missed would leave a variable open to any value. */
function checkRecord(value: unknown, name: string): void {
  checkObject(value, name);
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && (Object.getPrototypeOf(prototype) !== null || Object.keys(prototype).length > 0))
    throw new TypeError(`${name} must be a plain object`);
}

function checkFields(value: unknown, fields: Fields, owner: string, noun: 'option' | 'limit'): void {
  checkObject(value, `the ${noun}s of ${owner}`);
  const given = value as Record<string, unknown>;
  for (const name in given) {
    if (Object.hasOwn(fields, name)) continue;
    const belongsInLimits = noun === 'option' && Object.hasOwn(PROVE_LIMITS, name);
    const help = belongsInLimits ? 'put it in limits' : `it has ${Object.keys(fields).join(', ')}`;
    throw new TypeError(`${owner} has no ${noun} called ${name}; ${help}`);
  }
  for (const [name, check] of Object.entries(fields)) {
    if (given[name] !== undefined) check(given[name], name);
  }
}

const LIMITS = { memoryMb: checkBound, timeoutMs: checkBound };
const SEARCH_LIMITS = { inferences: checkBound, depth: checkBound, iterations: checkBound, ...LIMITS };
const CHECK_LIMITS = { ...LIMITS, rerunSteps: checkBound };
const PROVE_LIMITS = { ...SEARCH_LIMITS, ...CHECK_LIMITS };

const BINDINGS = { bindings: checkRecord };
const SEARCH = {
  ...BINDINGS,
  maxAnswers: checkBound,
  input: checkText,
  onOutput: ofType('function'),
  onWarning: ofType('function'),
  onFile: ofType('function'),
  onEnd: ofType('function'),
};
const LIST = { ...SEARCH, showContradiction: ofType('boolean') };
const DEMANDS = { strict: ofType('boolean'), complete: ofType('boolean') };
const PROVE = { ...LIST, ...DEMANDS };
const CHECK = { goals: checkGoals, ...BINDINGS, ...DEMANDS };
const EXPLAIN = { ...BINDINGS, nearMisses: ofType('boolean') };
const TEST = { onResult: ofType('function'), onWarning: ofType('function') };
const TEST_LIMITS = { ...SEARCH_LIMITS, testSeconds: checkBound };
const ASYNC = { signal: checkSignal, onProgress: ofType('function') };

/** The options of each method besides `limits`, and its limits. */
const METHODS = {
  load: [{ syntax: checkSyntax, files: checkFiles, facts: checkRecord, functions: checkRecord }, LIMITS],
  with: [{ add: checkRecord, remove: checkRecord }, LIMITS],
  solveOnce: [SEARCH, SEARCH_LIMITS],
  query: [LIST, SEARCH_LIMITS],
  queryAsync: [{ ...LIST, ...ASYNC }, SEARCH_LIMITS],
  count: [SEARCH, SEARCH_LIMITS],
  countAsync: [{ ...SEARCH, ...ASYNC }, SEARCH_LIMITS],
  prove: [PROVE, PROVE_LIMITS],
  proveAsync: [{ ...PROVE, ...ASYNC }, PROVE_LIMITS],
  check: [CHECK, CHECK_LIMITS],
  checkAsync: [{ ...CHECK, signal: checkSignal }, CHECK_LIMITS],
  why: [EXPLAIN, SEARCH_LIMITS],
  whyNot: [EXPLAIN, SEARCH_LIMITS],
  test: [TEST, TEST_LIMITS],
  testAsync: [{ ...TEST, signal: checkSignal }, TEST_LIMITS],
} satisfies Record<string, [Fields, Fields]>;

export type Method = keyof typeof METHODS;

/** For a method that has no options, and would otherwise ignore them. */
export function checkNoOptions(method: string, options: unknown): void {
  if (options === undefined) return;
  checkObject(options, `the options of ${method}`);
  for (const name in options) throw new TypeError(`${method} has no option called ${name}; it has none`);
}

export function checkOptions(method: Method, options: unknown): void {
  const [fields, bounds] = METHODS[method];
  const limits: Check = (value) => checkFields(value, bounds, method, 'limit');
  checkFields(options, { limits, ...fields }, method, 'option');
}
