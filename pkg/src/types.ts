export type Syntax = 'rules' | 'prolog';

export interface SourceFile {
  name: string;
  text: string;
}

export interface LoadOptions {
  /** By default it is recognised from the files' names, or else from their text. */
  syntax?: Syntax;
  /** The files that the program may name in `include`, `use_module` or `facts_from`. It can reach no other. */
  files?: readonly SourceFile[];
  /** Bounds on loading. They do not pass on to the program's calls. */
  limits?: Pick<Limits, 'memoryMb' | 'timeoutMs'>;
}

/** One goal, or several asked in turn. None asks the program's own queries, or for its derived facts. */
export type Goals = string | readonly string[] | undefined;

/** Bounds that the program cannot catch. By default only memory is bounded, at 1024 MiB. */
export interface Limits {
  inferences?: number;
  depth?: number;
  /** Rounds of forward rules. */
  iterations?: number;
  /** More than 1024 counts as 1024. */
  memoryMb?: number;
  /** Time spent working. The time that you take between answers does not count. */
  timeoutMs?: number;
}

export interface Statistics {
  answers: number;
  inferences: number;
  /** Values tried by labeling. */
  choices: number;
  /** Dead ends of labeling. */
  failures: number;
}

/** Why a search is over. */
export type Ending = 'exhausted' | 'max_answers' | 'contradiction' | 'halted';

export interface QueryOptions {
  limits?: Limits;
  /** Ends the search after this many answers. */
  maxAnswers?: number;
  /** The program's standard input. */
  input?: string;
  /** Receives what the program writes, which is otherwise dropped. */
  onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
  /** Receives warnings raised while running, such as a directive that failed. Without it they go to the console. */
  onWarning?: (warning: Diagnostic) => void;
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
}

export interface CheckOptions {
  /** The goals that the proof answers, if they are not the program's own queries. */
  goals?: Goals;
  strict?: boolean;
  limits?: Pick<Limits, 'memoryMb' | 'timeoutMs'>;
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
  | { type: 'string'; text: string }
  | { type: 'variable'; name: string }
  | { type: 'partial'; items: Term[]; tail: Term };

export interface Answer {
  /** The goal with its values, in the program's notation. */
  text: string;
  /** The value of each named variable of the goal. */
  bindings: Record<string, Term>;
  /** Constraints that are still undecided: the answer holds only where they do. */
  pending: string[];
}

export type ConditionId = 'C1' | 'C2' | 'C3' | 'C4' | 'C5' | 'C6' | 'C7' | 'C8';

export interface Obligation {
  kind: 'absent' | 'collected' | 'assumed' | 'cut';
  reason: string;
  conclusion: string;
  /** The index of its step, from 0. */
  step: number;
}

export interface Failure {
  condition: ConditionId;
  detail: string;
  conclusion: string;
  /** The index of the step at fault, from 0, if it is a step. */
  step?: number;
  /** Its place in the document, from 1. */
  line?: number;
  column?: number;
}

export interface Report {
  verdict: 'checked' | 'checked_with_obligations' | 'failed';
  /** No condition failed. There may be obligations. */
  valid: boolean;
  /** What the proof claims. */
  answers: string[];
  claims: number;
  steps: number;
  uses: number;
  /** Steps confirmed as instances of clauses. */
  verified: number;
  /** Builtin steps that held again. */
  redecided: number;
  /** Control steps that follow a branch. */
  composed: number;
  /** The obligations: what the checker took on trust. */
  trusted: Obligation[];
  failures: Failure[];
  conditions: { id: ConditionId; name: string; covered: number; failed: number }[];
  /** The report as the command line prints it. */
  text: string;
}

export interface Proof {
  document: string;
  steps: number;
  /** From checking `document`. */
  report: Report;
}

/** Why a goal has no answer. It is an explanation, not a checked proof. */
export interface Explanation {
  /** `holds`: it has an answer after all. `cut_off`: the search was too long to finish. */
  outcome: 'fails' | 'holds' | 'cut_off' | 'error';
  /** One or two sentences that name the cause. */
  summary: string;
  /** The clauses tried, each down to the goal that failed. */
  text: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  help?: string;
  location?: Location;
}

export interface Location {
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
  /** The source line in three parts, each cut with `...` when long. */
  before: string;
  marked: string;
  after: string;
}
