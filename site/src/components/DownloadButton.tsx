import { useState } from "preact/hooks";
import { toFailure } from "../engine/protocol.ts";
import { Button } from "./Button.tsx";
import { Icon } from "./Icon.tsx";
import { Notice } from "./Notice.tsx";

/** Browsers start reading the address some time after the click. */
const KEEP_ADDRESS_MS = 60_000;

interface Props {
  label?: string;
  name: string;
  /** A function, so that a large file is only built when it is wanted. */
  bytes: () => BlobPart | Promise<BlobPart>;
}

export function DownloadButton({ label = "Download", name, bytes }: Props) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function download() {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      save(name, await bytes());
    } catch (thrown) {
      setError(toFailure(thrown).message);
    }
    setBusy(false);
  }

  return (
    <>
      <Button aria-busy={busy} onClick={() => void download()}>
        <Icon name={busy ? "hourglass" : "download"} />
        <span class="button-label">{label}</span>
      </Button>
      {error && <Notice severity="error" text={error} />}
    </>
  );
}

function save(name: string, bytes: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}
