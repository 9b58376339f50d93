// A drop opens a log, unless the view on screen has a use of its own for files.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LocalFile } from "./files.ts";

interface DropClaim {
  /** Shown while files are dragged over the page. */
  prompt: string;
  take: (files: LocalFile[]) => Promise<void>;
}

/** A dialog's claim comes after that of the view beneath it. */
const claims: { current: DropClaim }[] = [];

export function dropClaim(): DropClaim | undefined {
  return claims.at(-1)?.current;
}

/** Takes every drop for as long as the component is shown. */
export function useDropClaim(prompt: string, take: DropClaim["take"]): void {
  const claim = useRef({ prompt, take });
  claim.current = { prompt, take };
  useLayoutEffect(() => {
    claims.push(claim);
    return () => void claims.splice(claims.indexOf(claim), 1);
  }, []);
}
