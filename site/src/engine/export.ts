// The issues of a torch.export run.
import type { Finding, Frame } from "./api.ts";

export interface ExportIssue {
  /** Selects this entry in a link. */
  id: string;
  /** `Data Dependent Error`, `Guard Evaluated`, `Missing Fake Kernel` or `Mismatched Fake Kernel`. */
  type: string;
  severity: Finding["severity"];
  /** One of these two is null. */
  expression: string | null;
  op: string | null;
  assumed: string | null;
  mismatch: string | null;
  reason: string;
  next_step: string;
  count: number;
  place: Frame | null;
  /** The rest is left out of a `brief` answer. */
  locals?: Binding[];
  symbols?: Binding[];
  /** In pre-order: the first 500 of `tree_size`. */
  tree?: ExpressionStep[];
  tree_size?: number;
  user_stack?: Frame[];
  stack?: Frame[];
}

export interface Binding {
  name: string;
  value: string;
}

export interface ExpressionStep {
  depth: number;
  result: string;
  /** Null for a symbol that stands for a tensor's data. */
  method: string | null;
  arguments: string[];
  place: Frame | null;
  /** Only where `item` was given. */
  user_stack?: Frame[];
  stack?: Frame[];
}

export interface ExportQueries {
  export: [
    { brief?: boolean; item?: string },
    /** The worst issue first. `programs` names the artifacts that hold what was exported. */
    { verdict: string; issues: ExportIssue[]; programs: string[]; notes: string[] },
  ];
}
