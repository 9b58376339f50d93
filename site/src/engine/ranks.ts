// The comparison of a job's ranks.
import type { CompileRef } from "./api.ts";

/** The first point at which some ranks differ from the rest in one respect. */
export interface Divergence {
  kind: string;
  ranks: number[];
  compile_id: string | null;
  compile: CompileRef | null;
  message: string;
  /** Of an extra recompile. */
  cause: string | null;
  theirs: string[];
  others: string[];
  /** Further compiles at which the same ranks differ so. */
  later: number;
  may_hang: boolean;
  next_step: string;
}

/** Ranks that differ in nothing but time. */
export interface RankGroup {
  ranks: number[];
  title: string;
  /** For each of `compile_keys`; null where they have no such compile. */
  compiles: ({
    compile: CompileRef;
    cache: string[];
    collectives: string[];
    missing_waits: number;
  } | null)[];
}

export interface RankComparison {
  verdict: string;
  ranks: number[];
  divergences: Divergence[];
  compile_keys: string[];
  /** The largest first. */
  groups: RankGroup[];
  stragglers: {
    rank: number;
    measure: "compile" | "estimate";
    seconds: number;
    median_seconds: number;
  }[];
  run: number;
  runs: number;
  notes: string[];
}

export interface RanksQueries {
  /** `run` counts from 1, and is the latest by default. */
  ranks: [{ run?: number }, RankComparison];
}
