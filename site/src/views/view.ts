import type { ComponentType } from "preact";
import type { Facet, Summary } from "../engine/api.ts";

export interface ViewProps {
  /** Narrowed to the selected process. */
  summary: Summary;
}

export interface View {
  /** As in links and in the core's targets, so it never changes. */
  name: string;
  title: string;
  /** The key that opens it. The help dialog lists those that are taken. */
  key: string;
  /** Takes the place of `key` in a log where another view has that one too. */
  spareKey?: string;
  /** A rule above it sets it and the next ones apart. */
  startsGroup?: true;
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
