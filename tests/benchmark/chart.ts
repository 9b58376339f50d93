// Results as a bar chart in SVG, legible on a light page and on a dark one.

import type { Result } from "./results.ts";
import { format } from "./table.ts";

const ROW = 24;
const LABELS = 230;
const BARS = 420;
const FIGURES = 80;
const STYLE =
  "text{font:13px sans-serif;fill:#1f2328}rect{fill:#8c959f}.own{fill:#2f6fde}" +
  "@media(prefers-color-scheme:dark){text{fill:#e6edf3}}";

/** Of the measures that ask to be drawn, quickest first. */
export function barChart(results: Result[]): string {
  const drawn = results
    .filter(({ measure }) => measure.bar && !measure.sameAs)
    .toSorted((a, b) => a.median - b.median);
  const most = drawn.at(-1)?.median ?? 1;
  const rows = drawn.map(({ measure: { name, unit, bar }, median }, at) => {
    const width = Math.ceil((BARS * median) / most);
    return (
      `<g transform="translate(${LABELS} ${at * ROW})">` +
      `<text x="-8" y="16" text-anchor="end">${name.replaceAll("`", "")}</text>` +
      `<rect class="${bar}" y="4" width="${width}" height="16"/>` +
      `<text x="${width + 6}" y="16">${format(median)} ${unit}</text></g>`
    );
  });
  const size = `width="${LABELS + BARS + FIGURES}" height="${drawn.length * ROW}"`;
  const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><style>${STYLE}</style>`;
  return [head, ...rows, "</svg>\n"].join("\n");
}
