import type { ComponentChildren } from "preact";

/** Names beside values. */
export function Facts({ facts }: { facts: [name: ComponentChildren, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}
