/** How many `--phase-N` the theme defines. */
const COLOURS = 12;

/** The theme's colour for a phase. `phases` is the core's fixed order. */
export function phaseVariable(phases: string[], phase: string): string {
  return `--phase-${Math.max(phases.indexOf(phase), 0) % COLOURS}`;
}
