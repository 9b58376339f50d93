import "./OpenFiles.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Each } from "../components/Batches.tsx";
import { Button } from "../components/Button.tsx";
import { Icon } from "../components/Icon.tsx";
import { Notice } from "../components/Notice.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Progress, Source } from "../engine/protocol.ts";
import { addFiles, closeFileList, fileList, holdsLog, removeFile } from "../session/changes.ts";
import { useLog } from "../session/context.ts";
import { useDropClaim } from "../session/drop-claim.ts";
import { pickFiles } from "../session/files.ts";
import { keptLogs } from "../session/kept.ts";
import { forgetLogs } from "../session/session.ts";
import { useStore } from "../store.ts";
import { formatBytes } from "../text/format.ts";
import { ProgressBar } from "./Loading.tsx";

/** The log's title, which opens the list of its files. */
export function OpenFiles({ children }: { children: ComponentChildren }) {
  const { reading } = useLog();
  const state = useStore(fileList);
  const open = () => (fileList.value = reading ? null : {});
  useShortcuts({ O: open });
  useLayoutEffect(() => closeFileList, []);
  return (
    <div class="log-title grow">
      <Button
        title="Add or remove files. Shortcut: O"
        aria-haspopup="dialog"
        aria-keyshortcuts="Shift+O"
        aria-disabled={reading !== null}
        onClick={open}
      >
        <span class="clip">{children}</span>
        <Icon name="down" label="Files" />
      </Button>
      {state && <FileList {...state} />}
    </div>
  );
}

function FileList({ progress, error }: { progress?: Progress; error?: string }) {
  const { sources } = useLog();
  const dialog = useRef<HTMLDialogElement>(null);
  const add = useRef<HTMLButtonElement>(null);
  useDropClaim("Drop to add to this log.", addFiles);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The button that had the focus may have gone with its file.
  useLayoutEffect(() => add.current?.focus(), [sources]);
  return (
    <dialog
      ref={dialog}
      class="open-files"
      aria-labelledby="open-files-title"
      closedby={progress ? "closerequest" : "any"}
      onClose={closeFileList}
    >
      <h2 id="open-files-title">Files of this log</h2>
      <p class="muted">
        Traces, console output, dumps, op traces and XLA output are read together. Drop more here to
        add them.
      </p>
      <div class="file-rows">
        <Each items={sources} first={100} in="ul">
          {(source) => <Row key={source} source={source} isBusy={progress !== undefined} />}
        </Each>
      </div>
      {error && <Notice severity="error" text={error} />}
      <Keeping />
      <div class="inline">
        <Button ref={add} class="primary" onClick={() => void addFiles(pickFiles("files"))}>
          Add files
        </Button>
        <Button onClick={() => void addFiles(pickFiles("folder"))}>Add a folder</Button>
        <span class="grow">{progress && <ProgressBar {...progress} />}</span>
        <Button onClick={() => dialog.current?.close()}>{progress ? "Cancel" : "Close"}</Button>
      </div>
    </dialog>
  );
}

function Keeping() {
  const { fingerprint } = useLog().summary;
  const state = useStore(keptLogs).find((each) => each.fingerprint === fingerprint)?.state;
  if (!state) return null;
  return (
    <p class="muted">
      {state === "unkept"
        ? "This tab could not keep the log, so it will ask for it after a reload."
        : "This tab keeps the log on this machine until it is closed, so that Reload and Back work."}
      <button type="button" class="text-button" onClick={forgetLogs}>
        Forget it now
      </button>
    </p>
  );
}

function Row({ source, isBusy }: { source: Source; isBusy: boolean }) {
  const log = useLog();
  const size = "file" in source ? formatBytes(source.file.size) : new URL(source.url).host;
  return (
    <li class="inline">
      <div class="grow">
        <p class="mono">{source.name}</p>
        <p class="muted">
          {size}
          {!holdsLog(source, log) && ", passed over"}
        </p>
      </div>
      <button
        type="button"
        class="text-button"
        aria-label={`Remove ${source.name}`}
        aria-disabled={isBusy}
        onClick={() => void (isBusy || removeFile(log, source))}
      >
        Remove
      </button>
    </li>
  );
}
