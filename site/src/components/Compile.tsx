// The ways in which a compile is named across the views.
import "./Compile.css";
import type { CompileRef } from "../engine/api.ts";
import { useNavigation } from "../session/context.ts";
import { formatId } from "../text/format.ts";
import { formatSeconds } from "../text/units.ts";
import { Each } from "./Batches.tsx";
import { Icon } from "./Icon.tsx";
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
  const { hrefTo } = useNavigation();
  return (
    <a class="compile-link" href={hrefTo({ view: "compiles", compile: compile.key })}>
      <CompileChip compile={compile} />
      <span class="clip">{compile.title}</span>
      <ProcessTag compile={compile} />
      {compile.seconds !== null && (
        <span class="muted number">{formatSeconds(compile.seconds)}</span>
      )}
    </a>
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
