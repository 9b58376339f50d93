import { expect, test } from "vitest";
import { draw, ROOT } from "./layout.ts";

const box = (id: number, parent: number) => ({ id, parent, width: 80, height: 30 });

test("boxes hold their members, and an edge runs down from node to node across them", () => {
  const { rectangles, routes } = draw({
    boxes: [box(1, ROOT), box(2, 1), box(3, ROOT), box(10, 2), box(11, 1), box(12, 3)],
    edges: [
      { from: 10, to: 11 },
      { from: 10, to: 12 },
    ],
  });
  const at = (id: number) => rectangles.get(id) ?? expect.unreachable(`no box ${id}`);
  for (const [outer, inner] of [
    [at(1), at(2)],
    [at(2), at(10)],
    [at(3), at(12)],
  ] as const) {
    expect(inner.x).toBeGreaterThan(outer.x);
    expect(inner.x + inner.width).toBeLessThan(outer.x + outer.width);
    expect(inner.y).toBeGreaterThan(outer.y);
    expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
  }
  expect(routes).toHaveLength(2);
  for (const { from, to, points } of routes) {
    const heights = points.map(({ y }) => y);
    expect(heights).toEqual(heights.toSorted((one, other) => one - other));
    expect([heights[0], heights.at(-1)]).toEqual([at(from).y + at(from).height, at(to).y]);
  }
});
