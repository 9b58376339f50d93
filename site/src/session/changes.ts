// Adds files to the open log, and removes them. Another engine reads the new set of files, so the
// open log stays as it is until that has succeeded.
import type { Summary } from "../engine/api.ts";
import { Engine } from "../engine/client.ts";
import { type Progress, type Source, toFailure } from "../engine/protocol.ts";
import { pushLink } from "../links/history.ts";
import type { Place } from "../links/link.ts";
import { Store } from "../store.ts";
import { byName, type LocalFile } from "./files.ts";
import { Log } from "./log.ts";
import { linkOnScreen, openVersion, screen } from "./session.ts";

/** What the list of open files shows besides them. Null while it is closed. */
export const fileList = new Store<{ progress?: Progress; error?: string } | null>(null);

let reading: Engine | null = null;

/** The log on screen, once all of it is read. */
export function changeableLog(): Log | null {
  return screen.value.name === "log" && !screen.value.log.reading ? screen.value.log : null;
}

export async function addFiles(listing: LocalFile[] | Promise<LocalFile[]>): Promise<void> {
  const files = await Promise.resolve(listing).catch(() => []);
  const log = changeableLog();
  if (!log || files.length === 0) return;
  const added = files.filter((file) => !log.sources.some((open) => isSameFile(open, file)));
  if (added.length > 0) await change(log, byName([...log.sources, ...added]));
  else fileList.value = { error: "Nothing was added: that is open already." };
}

export async function removeFile(log: Log, source: Source): Promise<void> {
  const rest = log.sources.filter((each) => each !== source);
  if (rest.some((each) => holdsLog(each, log))) await change(log, rest);
  else pushLink({ urls: [] });
}

/** Closes the list, and gives up on a change that is under way. */
export function closeFileList(): void {
  reading?.close();
  reading = fileList.value = null;
}

/** A source may be an archive, a digest or no log at all. A gist's files do not bear its name. */
export function holdsLog(source: Source, { summary }: Log): boolean {
  const isInside = ({ name, digest }: Summary["files"][number]) =>
    `${digest ?? name}/`.startsWith(`${source.name}/`);
  return "url" in source || summary.files.some(isInside);
}

function isSameFile(open: Source, { file }: LocalFile): boolean {
  if (!("file" in open && open.file instanceof File && file instanceof File)) return false;
  return (
    open.file.name === file.name &&
    open.file.size === file.size &&
    open.file.lastModified === file.lastModified
  );
}

async function change(from: Log, sources: Source[]): Promise<void> {
  reading?.close();
  const engine = (reading = Engine.take());
  const show = (progress: Progress) => {
    if (reading === engine) fileList.value = { progress };
  };
  show({ name: "", bytes: 0, total: null });
  let error: string | undefined;
  try {
    const log = new Log(engine, await engine.load(sources, show), sources);
    const place =
      screen.value.name === "log" ? await placeIn(log, from, linkOnScreen(screen.value)) : {};
    if (reading !== engine || changeableLog() !== from) return;
    const added = sources.filter((source) => !from.sources.includes(source));
    if (added.length === 0 || added.some((source) => holdsLog(source, log)))
      openVersion(log, place);
    else error = "Nothing was added: tlview found no further log there.";
  } catch (thrown) {
    error = toFailure(thrown).message;
  } finally {
    if (changeableLog()?.engine !== engine) engine.close();
  }
  if (reading !== engine) return;
  reading = null;
  fileList.value = { error };
}

/** The same place if the log has it. Keys and names change with the processes that there are. */
async function placeIn(log: Log, from: Log, place: Place): Promise<Place> {
  const { view, filter, file, compile, artifact } = place;
  const { processes, files } = log.summary;
  const process = processes.find(({ label }) => label === place.process)?.label;
  const lost = (each: Log) =>
    Promise.allSettled([
      compile && each.query({ query: "compile", key: compile }),
      artifact && each.query({ query: "artifact", name: artifact }),
    ]).then((answers) => answers.filter(({ status }) => status === "rejected").length);
  // Some views mean something else by those two, which neither log then has.
  const isKept =
    process === place.process &&
    (file === undefined || files.some(({ name }) => name === file)) &&
    (await lost(log)) <= (await lost(from));
  return isKept ? place : { view, filter, process };
}
