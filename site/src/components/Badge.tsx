import type { ComponentChildren } from "preact";

interface Props {
  tone: "good" | "warning" | "error" | "neutral";
  children: ComponentChildren;
}

/** A status in words; the colour only repeats it. */
export function Badge({ tone, children }: Props) {
  return (
    <span class="tag badge" data-tone={tone}>
      {children}
    </span>
  );
}
