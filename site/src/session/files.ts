// Turns what the user chose or dropped into sources, in an order that does not depend on how.
import type { Source } from "../engine/protocol.ts";

export interface LocalFile {
  /** With as much of its path as the browser tells. */
  name: string;
  file: Blob;
}

export function chosenFiles(files: Iterable<File>): LocalFile[] {
  return byName([...files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
}

export function localFiles(sources: Source[]): LocalFile[] {
  return sources.filter((source) => "file" in source);
}

export function totalBytes(files: { bytes: number }[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

export const isPython = ({ name }: { name: string }) => name.endsWith(".py");

export function pastedText(text: string): LocalFile {
  return { name: "pasted text", file: new Blob([text]) };
}

/** Opens the browser's picker for files other than the log. Empty if the user cancels. */
export function pickFiles(what: "files" | "folder"): Promise<LocalFile[]> {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = what === "folder";
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(chosenFiles(input.files ?? []));
    input.click();
  });
}

/** Call during the drop event: the browser empties a DataTransfer afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<LocalFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  return byName((await Promise.all(entries.map(filesUnder))).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<LocalFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => {
      (entry as FileSystemFileEntry).file(...settle);
    });
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: LocalFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

export function byName<Named extends { name: string }>(sources: Named[]): Named[] {
  return withDistinctNames(sources).sort(
    (a, b) => Number(a.name > b.name) - Number(a.name < b.name),
  );
}

/** Each rank's `stderr.log` has the same name, once it is taken out of its folder. */
export function withDistinctNames<Named extends { name: string }>(sources: Named[]): Named[] {
  const taken = new Set<string>();
  return sources.map((source) => {
    let { name } = source;
    for (let copy = 2; taken.has(name); copy++)
      name = source.name.replace(/(\.[^/]*)?$/, `~${copy}$&`);
    taken.add(name);
    return name === source.name ? source : { ...source, name };
  });
}
