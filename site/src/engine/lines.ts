// The lines of a text, as core/api/lines.cpp gives them.

export const FACETS = ["rank", "level", "component", "artifact", "compile"] as const;
export type Facet = (typeof FACETS)[number];

/** The core keeps its scan for as long as requests agree in all of this. */
export interface LineFilter {
  /** An index into `Summary.files`. By default the process's file, or else the first. */
  file?: number | undefined;
  process?: string | undefined;
  /** For each facet a list with commas, in which `-name` leaves a value out. */
  only: Partial<Record<Facet, string>>;
  search: string;
  /** Show and search lines with their prefixes. */
  raw: boolean;
  fold: boolean;
}

interface LinesRequest extends LineFilter {
  /** Lines and ranges, with commas, whose folds are open. */
  unfold: string;
  /** How many bytes further to read before answering. */
  scan: number;
  from: number;
  limit: number;
  /** The bytes at which a row's text is cut. */
  width?: number;
  /** Text is left out to bring a first match within this many bytes of its row's start. */
  match_within?: number;
  /** Asks for `row_of_line`. */
  line?: number | undefined;
  facets?: boolean;
}

/** It runs from its row's `line` to `last`. */
export interface Fold {
  open: boolean;
  last: number;
}

export interface TextRow {
  line: number;
  rank: number | null;
  /** It is the first line of its message. */
  starts: boolean;
  /** On the first line of a long message. */
  fold?: Fold;
  time: string | null;
  level: string | null;
  component: string;
  origin: string | null;
  artifact: string | null;
  compile_id: string | null;
  /** The compile's key. */
  compile: string | null;
  text: string;
  /** `text` in pieces, of which every second one matches the search. */
  parts?: string[];
  /** Present if `text` was cut. */
  whole_bytes?: number;
}

/** Stands for further lines of a message, or for its repeats. */
export type FoldRow = { line: number; rank: number | null; fold: Fold } & (
  { more: number } | { repeats: number }
);

export type Row = TextRow | FoldRow;

export interface FacetCounts {
  values: { value: string; lines: number }[];
  /** How many further values there are. */
  unlisted: number;
}

/** Counts are of what has been scanned. */
export interface Lines {
  file: string;
  complete: boolean;
  scanned_bytes: number;
  bytes: number;
  /** In the whole file. */
  lines: number;
  listed_lines: number;
  matching_lines: number;
  /** Of rows. */
  total: number;
  /** Null until the scan has passed the line. */
  row_of_line?: number | null;
  facets?: Record<Facet, FacetCounts>;
  rows: Row[];
}

export interface LinesQueries {
  lines: [LinesRequest, Lines];
}

/** The lines in a range that a filter leaves, with their prefixes. */
export interface LinesContentRequest extends LineFilter {
  query: "lines";
  unfold: string;
  first?: number;
  last?: number;
}
