import "./DropTarget.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { Engine } from "../engine/client.ts";
import { addFiles, changeableLog, fileList } from "../session/changes.ts";
import { dropClaim } from "../session/drop-claim.ts";
import { droppedFiles } from "../session/files.ts";
import { takeFiles } from "../session/source-files.ts";

/** Makes the whole window take files and folders. */
export function DropTarget() {
  // Each element under the pointer reports its own entering and leaving.
  const [depth, setDepth] = useState(0);
  const [isAdding, setAdding] = useState(false);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(
      type: `drag${"enter" | "over" | "leave"}` | "drop",
      act: (transfer: DataTransfer, isAdding: boolean) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(
          event.dataTransfer,
          event.target instanceof Element && event.target.matches(".drop-to-add"),
        );
      };
      addEventListener(type, listener, { signal: listening.signal });
    }

    on("dragenter", () => {
      if (!dropClaim()) Engine.prepare();
      setDepth((entered) => entered + 1);
    });
    on("dragover", (_, isAdding) => setAdding(isAdding));
    on("dragleave", () => setDepth((entered) => Math.max(entered - 1, 0)));
    on("drop", (transfer, isAdding) => {
      setDepth(0);
      void takeFiles(droppedFiles(transfer), isAdding ? addFiles : dropClaim()?.take);
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div class="drop-target column">
      <p data-active={!isAdding}>{dropClaim()?.prompt ?? "Drop to open."} Nothing is uploaded.</p>
      {changeableLog() && !fileList.value && (
        <p class="drop-to-add" data-active={isAdding}>
          Or drop here to add to the open log.
        </p>
      )}
    </div>
  );
}
