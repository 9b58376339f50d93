// The comparison of a job's ranks.
import type { CompileRef, Finding } from "./api.ts";

/** The first point at which some ranks differ from the rest in one respect. */
export interface Divergence {
  kind: string;
  severity: Finding["severity"];
  ranks: number[];
  /** Those ranks in words, and the ones that they are held against. */
  title: string;
  reference: string;
  has_majority: boolean;
  compile_id: string | null;
  compile: CompileRef | null;
  /** Into `rows`. */
  row: number | null;
  message: string;
  /** Of an extra recompile. */
  cause: string | null;
  /** Where the lists part, from 0. They lack their first `skipped` items, and have at most 100. */
  position: number;
  skipped: number;
  theirs: string[];
  others: string[];
  /** Further compiles at which the same ranks differ so. */
  later: number;
  may_hang: boolean;
  warning: string | null;
  next_step: string;
}

export interface RankCell {
  compile: CompileRef;
  cache: string[];
  collectives: string[];
  missing_waits: number;
}

/** Ranks that differ in nothing but time. */
export interface RankGroup {
  ranks: number[];
  title: string;
  /** Only in the groups that were asked for: one for each row, or null if it was not compiled. */
  compiles?: (RankCell | null)[];
}

export interface RankTime {
  rank: number;
  seconds: number;
}

/** One compile, on each rank that made it. */
export interface CompileRow {
  key: string;
  title: string;
  /** How long Inductor expects it to run. */
  estimate: Record<"fastest" | "slowest", RankTime> | null;
}

export interface RankComparison {
  verdict: string;
  ranks: number[];
  has_majority: boolean;
  divergences: Divergence[];
  /** Generated code that lacks waits or departs from its schedule, even on every rank. */
  parity: { ranks: number[]; compile_id: string | null; message: string }[];
  stragglers: (RankTime & { measure: "compile" | "estimate"; message: string })[];
  rows: CompileRow[];
  /** The largest first. */
  groups: RankGroup[];
  run: number;
  runs: number;
  notes: string[];
}

export interface RanksQueries {
  /** `run` counts from 1, and is the latest by default. `from` and `limit` count groups. */
  ranks: [{ run?: number; from?: number; limit?: number }, RankComparison];
}
