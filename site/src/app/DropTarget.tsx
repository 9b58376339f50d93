import "./DropTarget.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { Engine } from "../engine/client.ts";
import { dropClaim } from "../session/drop-claim.ts";
import { droppedFiles } from "../session/files.ts";
import { openFiles } from "../session/session.ts";

/** Makes the whole window take files and folders. */
export function DropTarget() {
  // Each element under the pointer reports its own entering and leaving.
  const [depth, setDepth] = useState(0);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(
      type: `drag${"enter" | "over" | "leave"}` | "drop",
      act?: (t: DataTransfer) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    }

    on("dragenter", () => {
      if (!dropClaim()) Engine.prepare();
      setDepth((entered) => entered + 1);
    });
    on("dragover");
    on("dragleave", () => setDepth((entered) => Math.max(entered - 1, 0)));
    on("drop", (transfer) => {
      setDepth(0);
      void (dropClaim()?.take ?? openFiles)(droppedFiles(transfer));
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div class="drop-target">{dropClaim()?.prompt ?? "Drop to open."} Nothing is uploaded.</div>
  );
}
