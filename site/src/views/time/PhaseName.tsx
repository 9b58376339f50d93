import { phaseVariable } from "./phases.ts";

/** A phase with its colour in the flame chart. `phases` is empty if there is no chart. */
export function PhaseName({ phases, name }: { phases: string[]; name: string }) {
  return (
    <span class="phase-name">
      {phases.includes(name) && (
        <span class="swatch" style={{ background: `var(${phaseVariable(phases, name)})` }} />
      )}
      {name}
    </span>
  );
}
