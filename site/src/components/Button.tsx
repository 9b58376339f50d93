import type { ButtonHTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toFailure } from "../engine/protocol.ts";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { Icon } from "./Icon.tsx";
import { Notice } from "./Notice.tsx";

type Props = ButtonHTMLAttributes & { class?: string };

/** With `aria-pressed` it is a switch, and stays down. */
export function Button({ class: kind = "", ...attributes }: Props) {
  return <button type="button" class={`button ${kind}`} {...attributes} />;
}

export function ZoomButtons({ zoomIn, zoomOut }: Record<"zoomIn" | "zoomOut", () => void>) {
  return (
    <>
      <Button class="square" aria-label="Zoom in" onClick={zoomIn}>
        +
      </Button>
      <Button class="square" aria-label="Zoom out" onClick={zoomOut}>
        −
      </Button>
    </>
  );
}

const FEEDBACK_MS = 1500;
const ICONS = { idle: "copy", copied: "check", refused: "cross" } as const;

interface CopyProps {
  label: string;
  /** A function, so that a large text is only built when it is wanted. */
  text: () => string | Promise<string>;
}

export function CopyButton({ label, text }: CopyProps) {
  const [state, setState] = useState<keyof typeof ICONS>("idle");

  useEffect(() => {
    const timer = setTimeout(() => setState("idle"), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      // Safari allows the write only during the click, so it is given the promise of a text.
      const blob = Promise.resolve(text()).then((part) => new Blob([part], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      setState("copied");
    } catch {
      setState("refused"); // Pages served over plain http have no clipboard.
    }
  }

  return (
    <Button aria-live="polite" onClick={() => void copy()}>
      <Icon name={ICONS[state]} label={state === "copied" ? "Copied" : undefined} />
      <span class="button-label">{state === "refused" ? "Not allowed" : label}</span>
    </Button>
  );
}

/** Browsers start reading the address some time after the click. */
const KEEP_ADDRESS_MS = 60_000;

interface DownloadProps {
  label?: string;
  name: string;
  /** A function, so that a large file is only built when it is wanted. */
  bytes: () => BlobPart | Promise<BlobPart>;
}

export function DownloadButton({ label = "Download", name, bytes }: DownloadProps) {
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

interface SwitchProps extends Props {
  on: boolean | undefined;
  /** What pressing it changes in the link. */
  sets: Place;
}

/** A switch whose state is part of the link. */
export function Switch({ on, sets, ...attributes }: SwitchProps) {
  const { place, moveTo } = useNavigation();
  return <Button aria-pressed={on} onClick={() => moveTo({ ...place, ...sets })} {...attributes} />;
}
