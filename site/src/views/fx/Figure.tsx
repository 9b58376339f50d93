import { useMemo } from "preact/hooks";
import type { Point, Rectangle } from "./layout.ts";
import { type Item, LINE_HEIGHT } from "./scene.ts";
import type { DrawnScene } from "./use-drawing.ts";

/** Below this zoom, text cannot be read and only slows the drawing. */
const LEAST_ZOOM_FOR_TEXT = 0.25;
const ARROW = "m-3 -5l3 5l3 -5";

interface Props extends DrawnScene {
  inView: Rectangle;
  zoom: number;
  selected: number | undefined;
  matching: Set<number>;
}

/** The boxes and edges that are in view. */
export function Figure({ scene, drawing, inView, zoom, selected, matching }: Props) {
  const routes = useMemo(
    () =>
      drawing.routes.map(({ from, to, points }) => ({
        from,
        to,
        path: pathThrough(points),
        top: points[0]?.y ?? 0,
        bottom: points.at(-1)?.y ?? 0,
      })),
    [drawing],
  );
  const spansView = (top: number, bottom: number) =>
    top < inView.y + inView.height && bottom > inView.y;
  const edges = routes.filter(({ top, bottom }) => spansView(top, bottom));
  const boxes = scene.boxes.flatMap((item) => {
    const at = drawing.rectangles.get(item.id);
    return at && spansView(at.y, at.y + at.height) ? [{ item, at }] : [];
  });
  const frame = ({ item, at }: (typeof boxes)[number]) => (
    <rect
      key={item.id}
      {...at}
      rx={item.kind === "input" || item.kind === "attribute" ? 12 : 5}
      class={item.isOpen ? `${item.kind} open` : item.kind}
      data-id={item.isOpen ? undefined : item.id}
      data-selected={item.id === selected || undefined}
      data-matching={matching.has(item.id) || undefined}
    >
      {!item.isOpen && <title>{item.tooltip}</title>}
    </rect>
  );
  const pathOf = (some: typeof edges) => some.map(({ path }) => path).join("");

  return (
    <>
      <g>{boxes.filter(({ item }) => item.isOpen).map(frame)}</g>
      <path class="edges" d={pathOf(edges)} />
      <path
        class="edges chosen"
        d={pathOf(edges.filter(({ from, to }) => from === selected || to === selected))}
      />
      <g>{boxes.filter(({ item }) => !item.isOpen).map(frame)}</g>
      <g>
        {zoom >= LEAST_ZOOM_FOR_TEXT &&
          boxes.map(({ item, at }) => <Label key={item.id} item={item} at={at} />)}
      </g>
    </>
  );
}

function Label({ item: { id, kind, isOpen, title, detail }, at }: { item: Item; at: Rectangle }) {
  const x = isOpen ? at.x + 10 : at.x + at.width / 2;
  return (
    <text x={x} y={at.y + LINE_HEIGHT} class={isOpen ? `${kind} open` : kind} data-id={id}>
      {title}
      {detail && (
        <tspan x={x} dy={LINE_HEIGHT}>
          {detail}
        </tspan>
      )}
    </text>
  );
}

/** A curve that is upright at every point, and ends in an arrow. */
function pathThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, at) => {
    const last = points[at - 1];
    if (!last) return `M${x} ${y}`;
    const middle = (last.y + y) / 2;
    return last.x === x ? `V${y}` : `C${last.x} ${middle} ${x} ${middle} ${x} ${y}`;
  });
  return steps.join("") + ARROW;
}
