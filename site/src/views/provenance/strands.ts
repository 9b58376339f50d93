import type { Kernel, Strand } from "../../engine/api.ts";
import type { Spot } from "./place.ts";

/** Everything that these strands hold, ascending. */
export function merge(strands: Strand[]): Strand {
  const all = (stage: keyof Strand) =>
    [...new Set(strands.flatMap((strand) => strand[stage]))].sort((one, other) => one - other);
  return {
    source: all("source"),
    pre_grad: all("pre_grad"),
    post_grad: all("post_grad"),
    code: all("code"),
  };
}

export function relatedTo(strands: Strand[], spots: Spot[]): Strand {
  return merge(
    strands.filter((strand) => spots.some(({ stage, at }) => strand[stage].includes(at))),
  );
}

export function spotsOf({ calls }: Kernel): Spot[] {
  return calls.map((at) => ({ stage: "code", at }));
}

/** As the node map has it. Without a map, the line of its call stands in for a handle. */
export function keyOf({ name, handle, calls }: Kernel): string {
  return handle === null ? `${name}@${calls[0] ?? 0}` : `${name}:${handle}`;
}
