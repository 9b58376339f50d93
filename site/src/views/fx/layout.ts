// Lays out boxes within boxes. Dagre sees one box's members at a time, so the cost grows with the
// number of boxes and not with its square.
import { Graph, layout } from "@dagrejs/dagre";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

/** A box that holds others grows to fit them, below a title of its own size. */
export interface Box extends Size {
  id: number;
  parent: number;
}

export interface Edge {
  from: number;
  to: number;
}

export interface Problem {
  /** Each after its parent. The outermost have the parent `ROOT`. */
  boxes: Box[];
  edges: Edge[];
}

export interface Drawing extends Size {
  rectangles: Map<number, Rectangle>;
  routes: (Edge & { points: Point[] })[];
}

export const ROOT = 0;
/** Where edges come into a box, and where they leave it. */
const ENTRY = -1;
const EXIT = -2;
const PADDING = 12;

/** The part of an edge that lies directly in one box. Edges that go the same way share it. */
interface Leg extends Edge {
  level: Level;
  bends: Point[];
}

/** A box as it is being laid out. Its position and its legs are relative to the box around them. */
class Level {
  readonly id: number;
  readonly parent: Level | undefined;
  readonly depth: number;
  readonly rectangle: Rectangle;
  readonly members: Level[] = [];
  readonly #legs = new Map<string, Leg>();

  constructor({ id, width, height }: Omit<Box, "parent">, parent?: Level) {
    this.id = id;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.rectangle = { x: 0, y: 0, width, height };
    parent?.members.push(this);
  }

  leg(from: number, to: number): Leg {
    const leg = this.#legs.get(`${from} ${to}`) ?? { from, to, level: this, bends: [] };
    this.#legs.set(`${from} ${to}`, leg);
    return leg;
  }

  /** The members must have their final sizes. */
  arrange(): void {
    const graph = new Graph().setGraph({ nodesep: 16, edgesep: 8, ranksep: 26 });
    const placed = this.members.map(({ id, rectangle }) => {
      const centre = { ...rectangle };
      graph.setNode(String(id), centre);
      return { rectangle, centre };
    });
    const routed = [...this.#legs.values()].map((leg) => {
      const label = { points: [] as Point[] };
      for (const end of [leg.from, leg.to].filter((id) => id < 0)) {
        graph.setNode(String(end), { width: 1, height: 1 });
      }
      graph.setEdge(String(leg.from), String(leg.to), label);
      return { leg, label };
    });
    layout(graph);

    for (const { rectangle, centre } of placed) {
      rectangle.x = centre.x - rectangle.width / 2;
      rectangle.y = centre.y - rectangle.height / 2;
    }
    for (const { leg, label } of routed) leg.bends = label.points.slice(1, -1);
    this.#wrap([...placed.map(({ rectangle }) => rectangle), ...this.#bends()]);
  }

  /** Moves what is inside from the box's own coordinates to those of the drawing. */
  settle(): void {
    shift([...this.members.map(({ rectangle }) => rectangle), ...this.#bends()], this.rectangle);
  }

  #bends(): Point[] {
    return [...this.#legs.values()].flatMap(({ bends }) => bends);
  }

  #wrap(contents: (Point & Partial<Size>)[]): void {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y, width = 0, height = 0 } of contents) {
      [left, right] = [Math.min(left, x), Math.max(right, x + width)];
      if (height > 0) [top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
    }
    const { rectangle } = this;
    const title = rectangle.height + PADDING / 2;
    rectangle.width = Math.max(rectangle.width, right - left + 2 * PADDING);
    rectangle.height = title + bottom - top + PADDING;
    shift(contents, { x: (rectangle.width - right - left) / 2, y: title - top });
  }
}

function shift(points: Point[], { x, y }: Point): void {
  for (const point of points) {
    point.x += x;
    point.y += y;
  }
}

/** Out of the boxes around `from`, across the box that holds both, and into those around `to`. */
function legsBetween(from: Level, to: Level): Leg[] {
  const [out, into]: [Leg[], Leg[]] = [[], []];
  while (from.parent && to.parent) {
    if (from.parent === to.parent) return [...out, from.parent.leg(from.id, to.id), ...into];
    if (from.depth >= to.depth) {
      out.push(from.parent.leg(from.id, EXIT));
      from = from.parent;
    } else {
      into.unshift(to.parent.leg(ENTRY, to.id));
      to = to.parent;
    }
  }
  return [];
}

function pointsOf(from: Rectangle, legs: Leg[], to: Rectangle): Point[] {
  const bends = legs.flatMap(({ from, to, bends, level: { rectangle } }) => {
    const [top, bottom] = [rectangle.y, rectangle.y + rectangle.height];
    const inside = bends.filter(({ y }) => y > top && y < bottom);
    if (from === ENTRY) return [{ x: bends[0]?.x ?? rectangle.x, y: top }, ...inside];
    return to === EXIT ? [...inside, { x: bends.at(-1)?.x ?? rectangle.x, y: bottom }] : inside;
  });
  // An edge meets a box a little towards where it is going, which keeps the arrows apart.
  const meeting = ({ x, width }: Rectangle, bend: Point | undefined) =>
    Math.min(Math.max(bend?.x ?? x, x + width * 0.2), x + width * 0.8);
  return [
    { x: meeting(from, bends[0]), y: from.y + from.height },
    ...bends,
    { x: meeting(to, bends.at(-1)), y: to.y },
  ];
}

export function draw({ boxes, edges }: Problem): Drawing {
  const root = new Level({ id: ROOT, width: 0, height: PADDING / 2 });
  const levels = new Map([[ROOT, root]]);
  for (const box of boxes) levels.set(box.id, new Level(box, levels.get(box.parent)));
  const journeys = edges.flatMap((edge) => {
    const [from, to] = [levels.get(edge.from), levels.get(edge.to)];
    return from && to ? [{ edge, from, to, legs: legsBetween(from, to) }] : [];
  });

  const outermostFirst = [...levels.values()].filter(({ members }) => members.length > 0);
  for (const level of outermostFirst.toReversed()) level.arrange();
  for (const level of outermostFirst) level.settle();

  return {
    width: root.rectangle.width,
    height: root.rectangle.height,
    rectangles: new Map([...levels].map(([id, { rectangle }]) => [id, rectangle])),
    routes: journeys.map(({ edge, from, to, legs }) => ({
      ...edge,
      points: pointsOf(from.rectangle, legs, to.rectangle),
    })),
  };
}
