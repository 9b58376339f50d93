import type { ComponentType } from "preact";
import type { Facet, Summary } from "../engine/api.ts";

export interface ViewProps {
  /** Narrowed to the selected process. */
  summary: Summary;
}

/** The questions that users come with, in the order of the navigation. */
export const GROUPS = [
  "What is wrong",
  "Time",
  "Code and graphs",
  "The raw log",
  "Take it further",
] as const;
export type Group = (typeof GROUPS)[number];

export interface View {
  /** As in links and in the core's targets, so it never changes. */
  name: string;
  title: string;
  /** The key that opens it. The help dialog lists those that are taken. */
  key: string;
  /** Takes the place of `key` in a log where another view has that one too. */
  spareKey?: string;
  group: Group;
  /** Few people need it, so it is listed only under More. */
  isRare?: true;
  /** Its last place is where the navigation leads, since a comparison takes work to set up. */
  keepsPlace?: true;
  /** Shown beside the title. Null if it was not logged. */
  count?: (summary: Summary) => number | null;
  /** What it shows. It is listed for a log with this facet, and is empty for a process without. */
  needs?: Facet;
  /** For a view that is listed on some other condition. Takes the whole log's summary. */
  isListed?: (summary: Summary) => boolean;
  /** It would mislead if shown for the beginning of a log that is still being read. */
  needsWholeLog?: true;
  Component: ComponentType<ViewProps>;
}
