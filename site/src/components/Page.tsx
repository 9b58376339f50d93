import type { ComponentChildren } from "preact";

/** A scrolling column of sections, which the keyboard can reach even if it holds no link. */
export function Page({ children }: { children: ComponentChildren }) {
  return (
    <div class="page" tabIndex={0}>
      {children}
    </div>
  );
}

export function Section({ title, children }: Record<"title" | "children", ComponentChildren>) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
