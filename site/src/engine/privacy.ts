// What a log gives away, and taking it out.
import type { Target } from "./api.ts";

export type Level = "identity" | "source" | "structure";

export interface PrivacyFinding {
  kind: string;
  title: string;
  /** Occurrences, and how many different values they have. */
  count: number;
  distinct: number;
  /** The first few values. A credential is shown only in part. */
  examples: string[];
  /** Where each example first occurs: a line of the log, and of the artifact if it is in one. */
  places: { example: string; file: string; line: number; target: Target; lines: number | null }[];
  /** The lowest level that removes it. */
  removed_from: Level;
}

export interface Privacy {
  /** Most sensitive first. Only kinds that the log has; pseudonyms do not count. */
  findings: PrivacyFinding[];
  /** Lowest first. Each is one or two sentences. */
  levels: { name: Level; removes: string; leaves: string }[];
}

export interface Replacement {
  kind: string;
  original: string;
  pseudonym: string;
}

export interface RedactRequest {
  level: Level;
  /** The user's own words, removed at every level and in any case. */
  words?: string[];
  /** Leaves out the two copies of each cache key that the timing events hold. */
  drop_bulk?: boolean;
  gzip?: boolean;
  /** From an earlier redaction, to give the same pseudonyms. */
  mapping?: Replacement[];
  process?: string;
}

/** To rescan the result, or get its fingerprint, open it as a log. */
export interface Redaction {
  level: Level;
  /** Written, after packing. */
  bytes: number;
  attachment_limit: number;
  /** What `drop_bulk` would leave out, or did, before packing. */
  bulk_bytes: number;
  records: number;
  dropped_records: number;
  /** A few lines of each kind, as they were and as they are. */
  changes: { kind: string; before: string; after: string }[];
  leaves: string;
  /** For the owner alone. */
  mapping: Replacement[];
}

export interface PrivacyQueries {
  privacy: [{ words?: string[] }, Privacy];
}
