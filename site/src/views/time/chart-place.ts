import type { CompileRef } from "../../engine/api.ts";
import type { Place } from "../../links/link.ts";

/** Where a compile is in the flame chart, which shows one process at a time. */
export function chartPlace({ key, process }: CompileRef): Place {
  return { view: "time", compile: key, process: process ?? undefined };
}
