import type { Kernel } from "../../engine/api.ts";
import { lineRange } from "../../links/link.ts";
import { useNavigation } from "../../session/context.ts";

/** Always two lines high, so that choosing a line does not move the panes under the pointer. */
export function KernelFacts({ kernel, code }: { kernel: Kernel | undefined; code: string }) {
  const { hrefTo } = useNavigation();
  if (!kernel) {
    return (
      <div>
        <h1>No kernel</h1>
        <p class="muted clip">A view needs none, and some work is merged into other nodes.</p>
      </div>
    );
  }
  const { name, definition, ops } = kernel;
  const lines = definition === null ? undefined : lineRange(definition, definition);
  return (
    <div>
      <div class="kernel-name">
        <h1 class="clip">{name}</h1>
        {lines && <a href={hrefTo({ view: "artifacts", artifact: code, lines })}>Definition</a>}
      </div>
      <p class="muted clip" title={ops.join(", ")}>
        {ops.join(", ") || "The log does not list its ops."}
      </p>
    </div>
  );
}
