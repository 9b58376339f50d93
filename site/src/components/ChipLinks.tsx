import { useState } from "preact/hooks";
import type { CompileRef } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { formatCount } from "../text/format.ts";
import { CompileChip } from "./Compile.tsx";

const LATER_BATCH = 200;

interface Props {
  compiles: CompileRef[];
  first: number;
  /** The key of the one that is on screen. */
  current?: string;
  /** By default, the compile's own page. */
  placeOf?: (compile: CompileRef) => Place;
}

/** Many compiles in little room. */
export function ChipLinks({ compiles, first, current, placeOf }: Props) {
  const { hrefTo } = useNavigation();
  const [limit, setLimit] = useState(first);
  return (
    <span class="chips">
      {compiles.slice(0, limit).map((compile) => (
        <a
          class="compile-link"
          aria-current={compile.key === current || undefined}
          href={hrefTo(placeOf?.(compile) ?? { view: "compiles", compile: compile.key })}
        >
          <CompileChip compile={compile} />
        </a>
      ))}
      {compiles.length > limit && (
        <button type="button" class="text-button" onClick={() => setLimit(limit + LATER_BATCH)}>
          {formatCount(compiles.length - limit)} more
        </button>
      )}
    </span>
  );
}
