// What only JavaScript has. The types of what the engine gives are generated from its own.

import type {
  Diagnostic,
  Ending,
  Limits as EngineLimits,
  FileLine,
  NodeKind,
  Outcome,
  SourceFile,
  Statistics,
  Stream,
  Syntax,
  TestResult,
  TestSummary,
} from '../generated/hornbook.js';
import type { ReportSummary } from '../generated/hornbook-checker.js';

export type {
  Diagnostic,
  Ending,
  FileLine,
  Location,
  NodeKind,
  Outcome,
  SourceFile,
  Statistics,
  Syntax,
  TestResult,
} from '../generated/hornbook.js';
export type {
  Answered,
  Completeness,
  ConditionId,
  Failure,
  Obligation,
  Optimum,
} from '../generated/hornbook-checker.js';

export interface LoadOptions {
  /** By default it is recognised from the files' names, or else from their text. */
  syntax?: Syntax;
  /** The files that the program may name in `include`, `use_module` or `facts_from`, or open. It can reach no other. */
  files?: readonly SourceFile[];
  /** Facts beside those of the text. A predicate with no rows is still declared. */
  facts?: Facts;
  /** Predicates whose last argument a function gives from the others. */
  functions?: Functions;
  /** Bounds on loading. They do not pass on to the program's calls. */
  limits?: Pick<Limits, 'memoryMb' | 'timeoutMs'>;
}

/** The rows of each predicate, by a key such as `'owner/2'`. */
export type Facts = Readonly<Record<string, readonly (readonly Value[])[]>>;

/** A method, so that a function may name narrower types for its arguments. */
interface HostFunction {
  call(...inputs: Term[]): Value | undefined;
}

/** By a key such as `'rate/2'`. `undefined` fails. One request calls a function once for each list of arguments. */
export type Functions = Readonly<Record<string, HostFunction['call']>>;

/** Values for variables of the goal, by name. */
export type Bindings = Readonly<Record<string, Value>>;

export interface Changes {
  /** Put after the predicate's clauses, once those to remove are gone. */
  add?: Facts;
  /** Every fact that equals one of these rows goes. Rules stay, and a row that is not there changes nothing. */
  remove?: Facts;
  limits?: LoadOptions['limits'];
}

/** One goal, or several asked in turn. None asks the program's own queries, or for its derived facts. */
export type Goals = string | readonly string[] | undefined;

/** Bounds that the program cannot catch. By default only memory is bounded. */
export interface Limits extends Omit<EngineLimits, 'rerunSteps' | 'testSeconds'> {
  /** Time spent working. The time that you take between answers does not count. */
  timeoutMs?: number;
}

export interface ProveLimits extends Limits, Pick<EngineLimits, 'rerunSteps'> {}

export interface QueryOptions {
  bindings?: Bindings;
  limits?: Limits;
  /** Ends the search after this many answers. */
  maxAnswers?: number;
  /** The program's standard input. */
  input?: string;
  /** Receives what the program writes, which is otherwise dropped. */
  onOutput?: (text: string, stream: Stream) => void;
  /** Receives warnings raised while running, such as a directive that failed. Without it they go to the console. */
  onWarning?: (warning: Diagnostic) => void;
  /** Receives each file that the program wrote, once the search is over or left. The program chose the name. */
  onFile?: (name: string, content: Uint8Array) => void;
  /** Called when the search ends without an error, unless you leave it earlier. */
  onEnd?: (ending: Ending, statistics: Statistics) => void;
}

export interface ListOptions extends QueryOptions {
  /** If a contradiction holds, gives the derived facts and `false` in place of an error, whatever the goal. */
  showContradiction?: boolean;
}

export interface ProveOptions extends ListOptions {
  /** Makes a proof with obligations fail its check. */
  strict?: boolean;
  /** Also checks that no answer is missing, and settles obligations. The findings are in `report.completeness`. */
  complete?: boolean;
  limits?: ProveLimits;
}

export interface CheckOptions {
  /** The goals that the proof answers, if they are not the program's own queries. */
  goals?: Goals;
  bindings?: Bindings;
  strict?: boolean;
  complete?: boolean;
  limits?: Pick<ProveLimits, 'memoryMb' | 'timeoutMs' | 'rerunSteps'>;
}

export interface AsyncOptions {
  /** Stops the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called each time the search gives way to the event loop. */
  onProgress?: (statistics: Statistics) => void;
}

/** An atom is a string, a list an array, and an integer beyond 2^53 a bigint. */
export type Term =
  | string
  | number
  | bigint
  | Term[]
  | { type: 'compound'; name: string; args: Term[] }
  | { type: 'rational'; numerator: number | bigint; denominator: number | bigint }
  | { type: 'string'; text: string }
  | { type: 'variable'; name: string }
  | { type: 'partial'; items: Term[]; tail: Term };

/** A term on its way in. A boolean is the atom `true` or `false`, and `float` keeps a whole number a float. */
export type Value =
  | Term
  | boolean
  | readonly Value[]
  | { type: 'compound'; name: string; args: readonly Value[] }
  | { type: 'partial'; items: readonly Value[]; tail: Value }
  | { type: 'float'; value: number };

export interface Answer {
  /** The goal with its values, in the program's notation. */
  text: string;
  /** The value of each named variable of the goal. */
  bindings: Record<string, Term>;
  /** Constraints that are still undecided: the answer holds only where they do. */
  pending: string[];
}

export interface Report extends ReportSummary {
  /** The report as the command line prints it. */
  text: string;
}

export interface Proof {
  document: string;
  steps: number;
  /** From checking `document`. */
  report: Report;
  /** `document` as sentences. It is built when it is first read, which must be before the program is freed. */
  readonly tree: TreeNode;
}

/** One line of a proof or an explanation, with the lines that it rests on. */
export interface TreeNode {
  text: string;
  kind: NodeKind;
  location: FileLine | undefined;
  children: TreeNode[];
}

export interface ExplainOptions extends Pick<QueryOptions, 'bindings' | 'limits'> {
  /** Whether to show the facts that almost fit where one is missing. By default, true. */
  nearMisses?: boolean;
}

/** Why a goal has an answer, or has none. It is not a checked proof. */
export interface Explanation {
  outcome: Outcome;
  /** A few sentences that name the answer or the cause. */
  summary: string;
  /** The summary, and the tree as indented lines. */
  text: string;
  tree: TreeNode;
}

export interface TestOptions extends Pick<QueryOptions, 'onWarning'> {
  limits?: Limits & Pick<EngineLimits, 'testSeconds'>;
  /** Receives each result as it comes. */
  onResult?: (result: TestResult) => void;
}

export interface TestReport extends TestSummary {
  tests: TestResult[];
}
