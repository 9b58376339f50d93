// Draws the flame chart. Lengths are CSS pixels.
import type { Bar } from "../../engine/api.ts";
import { formatCount } from "../../text/format.ts";
import type { Layer } from "./bar-supply.ts";
import { phaseVariable } from "./phases.ts";
import { lengthOf, type Range, roundStep } from "./range.ts";

export const AXIS_HEIGHT = 20;
export const ROW_HEIGHT = 17;
const TICK_SPACING = 90;
const LEAST_LABELLED = 26;
const LABEL_PADDING = 4;
const HATCH_SPACING = 8;

export interface Palette {
  phases: Map<string, string>;
  text: string;
  muted: string;
  line: string;
  font: string;
}

export interface Scene {
  range: Range;
  width: number;
  height: number;
  whole: Layer;
  fine: Layer;
  hovered: Bar | undefined;
  palette: Palette;
}

/** A canvas cannot use CSS variables, so the theme is read from the element. */
export function paletteOf(element: HTMLElement, phases: string[]): Palette {
  const style = getComputedStyle(element);
  // Only as a property's value does `light-dark()` become one colour.
  function value(name: string) {
    element.style.color = `var(${name})`;
    return style.color;
  }
  return {
    phases: new Map(phases.map((phase) => [phase, value(phaseVariable(phases, phase))])),
    text: value("--text"),
    muted: value("--muted"),
    line: value("--line"),
    font: `11px ${style.getPropertyValue("--mono")}`,
  };
}

export function paint(context: CanvasRenderingContext2D, scene: Scene): void {
  const { range, width, height, whole, fine, hovered, palette } = scene;
  context.clearRect(0, 0, width, height);
  context.font = palette.font;
  context.textBaseline = "middle";
  paintAxis(context, scene);

  // Coarse bars stand in on either side of the fine ones until those catch up.
  paintBars(context, scene, whole.bars, { start: range.start, end: fine.start });
  paintBars(context, scene, whole.bars, { start: fine.end, end: range.end });
  paintBars(context, scene, fine.bars, fine);

  if (!hovered) return;
  const left = Math.max(xOf(scene, hovered.start), 0);
  const right = Math.min(xOf(scene, hovered.end), width);
  context.strokeStyle = palette.text;
  context.strokeRect(
    left + 0.5,
    topOf(hovered) + 0.5,
    Math.max(right - left - 1, 1),
    ROW_HEIGHT - 2,
  );
}

export function labelOf({ name, title, count }: Bar): string {
  return count > 1 ? `${formatCount(count)} short steps` : (title ?? name);
}

function xOf({ range, width }: Scene, time: number): number {
  return ((time - range.start) / lengthOf(range)) * width;
}

function topOf({ depth }: Bar): number {
  return AXIS_HEIGHT + depth * ROW_HEIGHT;
}

function paintAxis(context: CanvasRenderingContext2D, scene: Scene): void {
  const { range, width, height, palette } = scene;
  const step = roundStep((lengthOf(range) * TICK_SPACING) / width);
  const decimals = Math.max(-Math.floor(Math.log10(step) + 1e-9), 0);
  for (let tick = Math.ceil(range.start / step); tick * step < range.end; tick++) {
    const x = Math.round(xOf(scene, tick * step));
    context.fillStyle = palette.line;
    context.fillRect(x, 0, 1, height);
    context.fillStyle = palette.muted;
    context.fillText(`${(tick * step).toFixed(decimals)} s`, x + LABEL_PADDING, AXIS_HEIGHT / 2);
  }
}

function paintBars(
  context: CanvasRenderingContext2D,
  scene: Scene,
  bars: Bar[],
  part: Range,
): void {
  const { range, palette } = scene;
  const start = Math.max(part.start, range.start);
  const end = Math.min(part.end, range.end);
  if (start >= end) return;

  const roomy: [bar: Bar, left: number, width: number][] = [];
  let phase: string | undefined;
  for (const bar of bars) {
    if (bar.end < start || bar.start > end) continue;
    // Whole pixels are sharper, and much quicker to fill.
    const left = Math.round(xOf(scene, Math.max(bar.start, start)));
    const span = Math.round(xOf(scene, Math.min(bar.end, end))) - left;
    const width = span > 2 ? span - 1 : Math.max(span, 1);
    if (bar.phase !== phase) context.fillStyle = palette.phases.get(bar.phase) ?? palette.line;
    phase = bar.phase;
    context.fillRect(left, topOf(bar), width, ROW_HEIGHT - 1);
    if (width >= LEAST_LABELLED || bar.unfinished) roomy.push([bar, left, width]);
  }

  // The font is monospaced, so one measurement cuts every label.
  const letterWidth = context.measureText("m").width;
  context.fillStyle = palette.text;
  for (const [bar, left, width] of roomy) {
    const room = Math.floor((width - 2 * LABEL_PADDING) / letterWidth);
    const whole = labelOf(bar) + (bar.unfinished ? " (unfinished)" : "");
    const cut = whole.length > room ? `${whole.slice(0, room - 1)}…` : whole;
    const label = width >= LEAST_LABELLED ? cut : "";
    context.fillText(label, left + LABEL_PADDING, topOf(bar) + ROW_HEIGHT / 2);
    if (!bar.unfinished) continue;
    const labelEnd = left + 2 * LABEL_PADDING + label.length * letterWidth;
    hatch(context, palette, labelEnd, left + width, topOf(bar));
  }
}

function hatch(
  context: CanvasRenderingContext2D,
  { muted }: Palette,
  left: number,
  right: number,
  top: number,
): void {
  context.beginPath();
  for (let x = right; x - HATCH_SPACING >= left; x -= HATCH_SPACING) {
    context.moveTo(x, top);
    context.lineTo(x - HATCH_SPACING, top + ROW_HEIGHT - 1);
  }
  context.strokeStyle = muted;
  context.stroke();
}
