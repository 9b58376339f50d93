import { Engine } from "../engine/client.ts";
import { chosenFiles } from "../session/files.ts";
import { takeFiles } from "../session/source-files.ts";

const INPUT_ID = "file-input";

function open(input: HTMLInputElement): void {
  void takeFiles(chosenFiles(input.files ?? []));
  input.value = ""; // Otherwise choosing the same file again would not be a change.
}

/** Present on every screen, and the page's only file input, so that scripts can find it. */
export function FileInput() {
  return (
    <input id={INPUT_ID} type="file" multiple hidden onChange={(e) => open(e.currentTarget)} />
  );
}

/** Opens the browser's picker, which takes files or a folder but never both. */
export function choose(what: "files" | "folder"): void {
  const input = document.getElementById(INPUT_ID) as HTMLInputElement;
  input.webkitdirectory = what === "folder";
  input.click();
  Engine.prepare();
}
