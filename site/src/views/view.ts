import type { ComponentType } from "preact";
import type { Format, Summary } from "../engine/api.ts";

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
  /** A rule above it sets it and the next ones apart. */
  startsGroup?: true;
  /** Shown beside the title. Null if it was not logged. */
  count?: (summary: Summary) => number | null;
  /** The formats that have this view. By default all do. */
  formats?: Format[];
  /** For a view that only some logs of those formats have. Takes the whole log's summary. */
  isListed?: (summary: Summary) => boolean;
  /** It would mislead if shown for the beginning of a log that is still being read. */
  needsWholeLog?: true;
  Component: ComponentType<ViewProps>;
}
