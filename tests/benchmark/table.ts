// Results as a Markdown table.

import type { Result } from "./results.ts";

export const format = (value: number) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export function markdownTable(results: Result[]): string {
  const header = ["Measure", "Median", "Range", "Ratio", "Target", "Result"];
  const alignment = ["---", "--:", "--:", "---", "---", "---"];
  return [header, alignment, ...results.map(cellsOf)]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function cellsOf({ measure, median, lowest, highest, ratio, met }: Result): string[] {
  const { name, unit, baseline, limit, floor } = measure;
  const bound = limit ?? floor;
  return [
    name,
    `${format(median)} ${unit}`,
    lowest === highest ? "" : `${format(lowest)} to ${format(highest)}`,
    baseline && ratio !== null ? `${format(ratio)} × ${baseline.name}` : "",
    bound === undefined
      ? ""
      : `at ${bound === limit ? "most" : "least"} ${format(bound)} ${baseline ? "×" : unit}`,
    met === null ? "" : met ? "met" : "**missed**",
  ];
}
