// Turns what the user chose or dropped into sources, in an order that does not depend on how.
import type { Source } from "../engine/protocol.ts";

export function chosenFiles(files: Iterable<File>): Source[] {
  return byName([...files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
}

/** Call during the drop event: the browser empties a DataTransfer afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<Source[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  return byName((await Promise.all(entries.map(filesUnder))).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<Source[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => {
      (entry as FileSystemFileEntry).file(...settle);
    });
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Source[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

function byName(sources: Source[]): Source[] {
  return sources.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}
