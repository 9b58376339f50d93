// A drop opens a log, unless the view on screen has a use of its own for files.
import { useLayoutEffect } from "preact/hooks";
import type { LocalFile } from "./files.ts";

interface DropClaim {
  /** Shown while files are dragged over the page. */
  prompt: string;
  take: (listing: Promise<LocalFile[]>) => Promise<void>;
}

let claim: DropClaim | null = null;

export function dropClaim(): DropClaim | null {
  return claim;
}

/** Takes every drop for as long as the component is shown. */
export function useDropClaim(prompt: string, take: DropClaim["take"]): void {
  useLayoutEffect(() => {
    claim = { prompt, take };
    return () => {
      claim = null;
    };
  });
}
