// The ways in which a compile is named across the views.
import "./Compile.css";
import { useState } from "preact/hooks";
import type { CompileRef } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { formatCount, formatId, formatSeconds } from "../text/format.ts";
import { Each } from "./Batches.tsx";
import { Icon } from "./Icon.tsx";
import { Link } from "./Links.tsx";
import { OUTCOMES } from "./outcomes.ts";

interface Props {
  compile: CompileRef;
}

export function CompileChip({ compile }: Props) {
  const { label, icon, tone } = OUTCOMES[compile.outcome];
  return (
    <span class="chip" data-tone={tone} title={label}>
      <Icon name={icon} label={label} />
      {formatId(compile.id)}
    </span>
  );
}

/** Says which process a compile belongs to, while several are shown. */
export function ProcessTag({ compile }: Props) {
  const { place } = useNavigation();
  return compile.process && !place.process ? <span class="tag">{compile.process}</span> : null;
}

export function CompileLink({ compile }: Props) {
  return (
    <Link class="compile-link" to={{ view: "compiles", compile: compile.key }}>
      <CompileChip compile={compile} />
      <span class="clip">{compile.title}</span>
      <ProcessTag compile={compile} />
      {compile.seconds !== null && (
        <span class="muted number">{formatSeconds(compile.seconds)}</span>
      )}
    </Link>
  );
}

export function CompileList({ compiles }: { compiles: CompileRef[] }) {
  return (
    <Each items={compiles} first={6}>
      {(compile) => (
        <p class="inline">
          <CompileLink compile={compile} />
        </p>
      )}
    </Each>
  );
}

const LATER_BATCH = 200;

interface ChipsProps {
  compiles: CompileRef[];
  first: number;
  /** The key of the one that is on screen. */
  current?: string;
  /** By default, the compile's own page. */
  placeOf?: (compile: CompileRef) => Place;
}

/** Many compiles in little room. */
export function ChipLinks({ compiles, first, current, placeOf }: ChipsProps) {
  const [limit, setLimit] = useState(first);
  return (
    <span class="chips">
      {compiles.slice(0, limit).map((compile) => (
        <Link
          class="compile-link"
          aria-current={compile.key === current || undefined}
          to={placeOf?.(compile) ?? { view: "compiles", compile: compile.key }}
        >
          <CompileChip compile={compile} />
        </Link>
      ))}
      {compiles.length > limit && (
        <button type="button" class="text-button" onClick={() => setLimit(limit + LATER_BATCH)}>
          {formatCount(compiles.length - limit)} more
        </button>
      )}
    </span>
  );
}
