// What a log holds. Views ask for that, never for the name of a format.
import type { Facet, Summary } from "../engine/api.ts";

export function processesWith({ processes }: Summary, facet: Facet): Summary["processes"] {
  return processes.filter(({ has }) => has.includes(facet));
}

/** Those of the process with this label, or without one those of the whole log. */
export function facetsOf({ has, processes }: Summary, process?: string | null): Facet[] {
  return processes.find(({ label }) => label === process)?.has ?? has;
}

/** The files that the log view shows, in the order in which `lines` numbers them. */
export function consoleFiles({ files }: Summary): string[] {
  return files.filter(({ is_console }) => is_console).map(({ name }) => name);
}
