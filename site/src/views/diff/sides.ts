import { useHasSecondLog } from "../../components/SecondLog.tsx";
import type { Scope } from "../../engine/api.ts";
import type { Place } from "../../links/link.ts";
import { useNavigation } from "../../session/context.ts";

/** What the link compares: as a request says it, and as the place that others are made from. */
export function useSides(): { sides: Scope; home: Place } {
  const { against, base, swap } = useNavigation().place;
  return {
    sides: {
      against: useHasSecondLog(),
      base: base === undefined ? undefined : { process: base },
      swap: swap !== undefined,
    },
    home: { view: "compare", against, base, swap },
  };
}
