import type { CompileRef } from "../engine/api.ts";
import type { IconName } from "./Icon.tsx";

interface Appearance {
  label: string;
  icon: IconName;
  tone: "good" | "warning" | "error" | "neutral";
}

/** Worst first. */
export const OUTCOMES: Record<CompileRef["outcome"], Appearance> = {
  failed: { label: "failed", icon: "cross", tone: "error" },
  unfinished: { label: "unfinished", icon: "hourglass", tone: "error" },
  limit: { label: "hit limit", icon: "ceiling", tone: "error" },
  skipped: { label: "skipped", icon: "skip", tone: "warning" },
  break: { label: "graph break", icon: "split", tone: "warning" },
  ok: { label: "compiled", icon: "check", tone: "good" },
  empty: { label: "no graph", icon: "ring", tone: "neutral" },
  no_metrics: { label: "outcome not logged", icon: "question", tone: "neutral" },
};
