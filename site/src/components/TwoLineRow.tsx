import "./TwoLineRow.css";
import type { ComponentChildren } from "preact";

export const TWO_LINE_HEIGHT = 48;

type Props = Record<"title" | "figure" | "detail" | "aside", ComponentChildren>;

/** A row of a List: `title` and `figure` above, `detail` and `aside` below. */
export function TwoLineRow({ title, figure, detail, aside }: Props) {
  return (
    <div class="two-line-row">
      <div>
        <span class="clip grow">{title}</span>
        <span class="number">{figure}</span>
      </div>
      <div class="muted">
        <span class="clip grow">{detail}</span>
        <span class="number">{aside}</span>
      </div>
    </div>
  );
}
