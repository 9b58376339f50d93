// The queries that compare two runs, ranks, compiles or artifacts.
import type { Artifact, CompileRef, Finding } from "./api.ts";

/** Where the earlier side is. With neither `against` nor `base`, it is what the request selects. */
export interface Sides {
  against: boolean;
  base?: { process: string } | undefined;
  swap: boolean;
}

export interface ValueChange {
  name: string;
  was: string | null;
  now: string | null;
}

export interface TimeChange {
  name: string;
  file: string | null;
  was: number;
  now: number;
}

export interface CompileChange {
  was: CompileRef | null;
  now: CompileRef | null;
  changed: boolean;
  first_difference: string | null;
  was_cache: string | null;
  now_cache: string | null;
}

/** Each entry also has the fields that the query of its kind gives it. */
type Changes = Record<"added" | "removed", { finding: Finding }[]>;

export interface RunDiff extends Record<
  "breaks" | "recompiles" | "failures" | "divergences",
  Changes
> {
  verdict: string;
  /** A sentence for each kind of change but time. */
  changes: string[];
  versions: ValueChange[];
  config: ValueChange[];
  variables: ValueChange[];
  time: { was: number | null; now: number | null; functions: TimeChange[]; phases: TimeChange[] };
  cache: { misses: { compile: CompileRef | null; message: string }[] };
  compiles: CompileChange[];
  notes: string[];
}

export interface StagePair {
  name: string;
  stage: string;
  /** Artifacts' names. */
  was: string | null;
  now: string | null;
  differs: boolean | null;
}

export interface DiffLine {
  line: number;
  text: string;
}

export type DiffRow =
  { was: DiffLine | null; now: DiffLine | null; differs: boolean } | { skipped: number };

export interface DiffQueries {
  diff: [Sides, RunDiff];
  /** Without `was`: the counterpart on the earlier side, or with no such side, the passes. */
  compile_diff: [
    Sides & { was?: string | undefined; now: string },
    { was: CompileRef | null; now: CompileRef; stages: StagePair[] },
  ];
  artifact_diff: [
    Sides & { was: string; now: string; raw: boolean; context?: number | undefined },
    { was: Artifact; now: Artifact; added: number; removed: number; rows: DiffRow[] },
  ];
}
