// The reader's own copies of the source files that a log quotes.
import { pushLink } from "../links/history.ts";
import { baseName } from "../text/format.ts";
import { bestMatch } from "../views/source/matching.ts";
import { changeableLog } from "./changes.ts";
import { isPython, type LocalFile } from "./files.ts";
import type { Log } from "./log.ts";
import { linkOnScreen, openFiles, screen } from "./session.ts";

/** What any drop, paste or choice of files does, unless a view has a use of its own for it. */
export async function takeFiles(
  listing: LocalFile[] | Promise<LocalFile[]>,
  otherwise: (files: LocalFile[]) => Promise<void> | void = openFiles,
): Promise<void> {
  const files = await Promise.resolve(listing).catch(() => []);
  const log = changeableLog();
  const hasLog = files.some(({ name }) => /\.log(\.|$)/.test(name));
  const mayBeSource = log?.summary.has.includes("compiles") && files.some(isPython);
  if (log && mayBeSource && !hasLog) await supplySource(log, files);
  else await otherwise(files);
}

/** Shows them in the source view. Of a whole project, only those that the log could mean are kept. */
export async function supplySource(log: Log, files: LocalFile[]): Promise<void> {
  if (files.length === 0 || screen.value.name !== "log") return;
  const place = linkOnScreen(screen.value);
  const shown = place.view === "source" ? place.item : undefined;
  const { process } = place;
  const quoted = await log.query({ query: "source_files", process }).catch(() => ({ files: [] }));
  const paths = [...(shown ? [shown] : []), ...quoted.files.map(({ file }) => file)];
  const names = new Set(paths.map(baseName));
  const wanted = files.filter(({ name }) => names.has(baseName(name)));
  log.realFiles.value = [...log.realFiles.value, ...wanted];
  log.lacksSource.value = wanted.length === 0;
  const item = paths.find((path) => bestMatch(path, paths, wanted)) ?? shown;
  if (place.view !== "source" || item !== shown)
    pushLink(log.names.hide({ ...log.origin, view: "source", process, item }).place);
}
