import "./TwoLineRow.css";
import type { ComponentChildren } from "preact";

export const TWO_LINE_HEIGHT = 48;

type Props = Record<"title" | "figure" | "detail" | "aside", ComponentChildren>;

/** A row of a List: `title` and `figure` above, `detail` and `aside` below. */
export function TwoLineRow({ title, figure, detail, aside }: Props) {
  return (
    <div class="two-line-row">
      <span class="clip">{title}</span>
      <span class="number">{figure}</span>
      <span class="clip muted">{detail}</span>
      <span class="number muted">{aside}</span>
    </div>
  );
}
