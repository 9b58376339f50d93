import type { Collectives, Pass, PassCounts } from "../engine/api.ts";
import { formatCount, sumOf } from "./format.ts";

export const PASS_TITLES: Record<Pass, string> = {
  forward: "Forward",
  backward: "Backward",
  checkpointing: "Checkpointing",
};
export const PASSES = Object.keys(PASS_TITLES) as Pass[];

/** Without its namespace. */
export function collectiveName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function namesIn({ forward, backward }: PassCounts): string[] {
  return Object.keys({ ...forward, ...backward }).sort();
}

/** Of one collective, or of all. */
export function countIn(counts: Collectives | null, only?: string): number {
  return sumOf(Object.entries(counts ?? {}), ([name, count]) =>
    !only || name === only ? count : 0,
  );
}

/** Checkpointing is part of the backward pass, so it is not added. */
export function totalIn({ forward, backward }: PassCounts, only?: string): number {
  return countIn(forward, only) + countIn(backward, only);
}

export function listCollectives(counts: Collectives | null): string {
  return Object.entries(counts ?? {})
    .map(([name, count]) => `${formatCount(count)} ${collectiveName(name)}`)
    .join(", ");
}

/** `(Shard(dim=0),)` as `Shard(0)`. */
export function briefPlacements(tuple: string): string {
  return tuple.replace(/^\((.*?),?\)$/, "$1").replace(/dim=|\(\)/g, "");
}
