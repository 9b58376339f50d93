// Searching a log's text, and its records. Both go a slice at a time, and the core keeps nothing
// between slices.

/** Where a line is, as `file_text` takes it. */
export interface FileSpan {
  file: number;
  from: number;
  size: number;
}

export interface FoundLine {
  /** An artifact's, or with `in_file` a file's. */
  name: string;
  line: number;
  /** Or else it is context. */
  is_match: boolean;
  /** The compile's key. */
  compile: string | null;
  in_file?: FileSpan;
  /** The text, in pieces of which every second is a match. */
  parts: string[];
}

export interface SearchQuestion {
  pattern: string;
  syntax: "plain" | "basic" | "extended";
  ignore_case: boolean;
  words: boolean;
  before: number;
  after: number;
}

export interface LogRecord {
  /** Among all that there are, whatever the filter. */
  position: number;
  file: string;
  line: number;
  time: string | null;
  rank: number | null;
  kind: string;
  /** Of what it holds: an artifact's own name, and otherwise the kind. */
  name: string;
  compile_id: string | null;
  compile: string | null;
  /** The artifact that holds its payload. */
  artifact: string | null;
  /** The record as written. Missing if a `width` was given. */
  text: string;
  /** With a `width`: its content, as in `FoundLine`. */
  parts?: string[];
  payload?: string | null;
}

/** `kind` and `compile_id` are lists with commas, in which `-name` leaves one out. */
export interface RecordFilter {
  kind?: string | undefined;
  compile_id?: string | undefined;
  text?: string | undefined;
}

/** A slice ends after `limit` rows, or about `scan` bytes. */
interface Slice {
  limit: number;
  scan?: number;
}

export interface SearchQueries {
  search: [
    SearchQuestion & Slice & { cursor: number[] | undefined; parts: true; width: number },
    { rows: FoundLine[]; done: number; total: number; next: number[] | null },
  ];
  records: [
    RecordFilter &
      Slice & {
        /** A compile's key. Positions are then counted within it. */
        compile?: string;
        from?: number | undefined;
        /** Only the records at these positions, which rise. */
        at?: number[] | undefined;
        /** Answer with `positions`, and not `records`. */
        positions?: boolean;
        width?: number;
        payloads?: boolean;
      },
    { total: number; next: number | null; records: LogRecord[]; positions?: number[] },
  ];
  record_kinds: [object, { kinds: { kind: string; count: number }[] }];
}

export type FileTextRequest = FileSpan & { query: "file_text"; process?: string | undefined };
