import "./PasteTarget.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../components/Button.tsx";
import { addFiles, changeableLog } from "../session/changes.ts";
import { dropClaim } from "../session/drop-claim.ts";
import { chosenFiles, type LocalFile, pastedText } from "../session/files.ts";
import { openFiles, screen } from "../session/session.ts";
import { takeFiles } from "../session/source-files.ts";
import { formatBytes } from "../text/format.ts";

const PREVIEW_CHARACTERS = 1000;

interface Pasted {
  files: LocalFile[];
  preview: string;
}

/** Makes the whole window take pasted text and files. It asks before it replaces an open log. */
export function PasteTarget() {
  const [waiting, setWaiting] = useState<Pasted | null>(null);

  useLayoutEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const { clipboardData, target } = event;
      if (!clipboardData || takesText(target)) return;
      const pasted = pastedIn(clipboardData);
      if (!pasted) return;
      event.preventDefault();
      const claim = clipboardData.files.length > 0 ? dropClaim() : null;
      const ask = () => setWaiting(pasted);
      const isBusy = ["log", "loading"].includes(screen.value.name);
      void takeFiles(pasted.files, claim?.take ?? (isBusy ? ask : openFiles));
    }
    // Capturing, because the artifact viewer swallows a paste although it is read-only.
    addEventListener("paste", onPaste, true);
    return () => removeEventListener("paste", onPaste, true);
  }, []);

  return waiting && <Confirmation pasted={waiting} onClose={() => setWaiting(null)} />;
}

function takesText(target: EventTarget | null): boolean {
  const fields = "textarea, input:not([type=checkbox], [type=radio])";
  return target instanceof Element && target.closest(fields) !== null;
}

function pastedIn(clipboard: DataTransfer): Pasted | null {
  // Some programs copy a picture of the text along with it.
  const files = chosenFiles([...clipboard.files].filter(({ type }) => !type.startsWith("image/")));
  if (files.length > 0) return { files, preview: files.map(({ name }) => name).join("\n") };
  const text = clipboard.getData("text/plain");
  if (text.trim() === "") return null;
  return {
    files: [pastedText(text)],
    preview: text.slice(0, PREVIEW_CHARACTERS),
  };
}

function Confirmation({ pasted, onClose }: { pasted: Pasted; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const bytes = pasted.files.reduce((sum, { file }) => sum + file.size, 0);

  function take(open: typeof addFiles) {
    dialog.current?.close();
    void open(pasted.files);
  }

  return (
    <dialog
      ref={dialog}
      class="paste"
      aria-labelledby="paste-title"
      closedby="any"
      onClose={onClose}
    >
      <h2 id="paste-title">Open what you pasted ({formatBytes(bytes)}) in place of this log?</h2>
      <pre class="quoted">{pasted.preview}</pre>
      <div class="inline">
        <Button class="primary" onClick={() => take(openFiles)}>
          Open it
        </Button>
        {changeableLog() && <Button onClick={() => take(addFiles)}>Add it to this log</Button>}
        <Button onClick={() => dialog.current?.close()}>Keep this log</Button>
      </div>
    </dialog>
  );
}
