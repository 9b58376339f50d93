import { Icon } from "./Icon.tsx";

/** Browsers start reading the address some time after the click. */
const KEEP_ADDRESS_MS = 60_000;

export function DownloadButton({ name, bytes }: { name: string; bytes: Uint8Array<ArrayBuffer> }) {
  function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
  }
  return (
    <button type="button" class="button" onClick={download}>
      <Icon name="download" />
      <span class="button-label">Download</span>
    </button>
  );
}
