// The answers of core/api/guide, which are about TORCH_LOGS itself and need no log.

export interface LogOption {
  name: string;
  /** A component has a level; an artifact is on or off. */
  kind: "component" | "artifact";
  topic: string;
  summary: string;
  use: string;
  /** False for one that the latest release has dropped. */
  current: boolean;
  versions: string[];
  version_range: string;
  /** No component's level turns this artifact on. */
  only_by_name: boolean;
  /** The usual way to ask for it, and the command that does so. */
  setting: string;
  shell: string;
  /** Real output, without the prefix of each line. */
  sample: { setting: string; text: string } | null;
  why_no_sample: string | null;
}

export interface Catalogue {
  versions_checked: string[];
  questions: { question: string; setting: string; reading: string }[];
  /** By topic. */
  options: LogOption[];
  trace_advice: string[];
  notes: string[];
}

export interface SettingPart {
  text: string;
  name: string;
  kind: LogOption["kind"] | "module" | null;
  level: "error" | "info" | "debug" | null;
  /** A part has either a meaning or a problem. */
  meaning: string | null;
  problem: string | null;
  suggestion: string | null;
}

export interface CheckedSetting {
  setting: string;
  valid: boolean;
  parts: SettingPart[];
  /** The setting with every suggestion taken, if that makes it valid. */
  corrected: string | null;
  shell: string | null;
  python: string | null;
  version_range: string | null;
  /** Those that it names. */
  options: LogOption[];
}

/** For each query: its parameters, then its answer. */
export interface GuideQueries {
  options: [object, Catalogue];
  setting: [{ text: string }, CheckedSetting];
}

export type GuideRequest<Q extends keyof GuideQueries> = { query: Q } & GuideQueries[Q][0];
export type GuideAnswer<Q extends keyof GuideQueries> = GuideQueries[Q][1];
