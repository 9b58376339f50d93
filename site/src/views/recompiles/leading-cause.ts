import type { Cause, Recompile } from "../../engine/api.ts";

/** The cause to show where there is room for only one. */
export function leadingCause(recompile: Recompile | undefined): Cause | undefined {
  return recompile?.causes.find(({ primary }) => primary) ?? recompile?.causes[0];
}
