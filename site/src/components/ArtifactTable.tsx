import "./ArtifactTable.css";
import type { Artifact } from "../engine/api.ts";
import { baseName, formatBytes } from "../text/format.ts";
import { Batches } from "./Batches.tsx";
import { Link } from "./Links.tsx";
import { Prose } from "./Prose.tsx";

/** Names each stage where it begins. */
export function ArtifactTable({ artifacts }: { artifacts: Artifact[] }) {
  return (
    <Batches items={artifacts} first={60}>
      {(shown) => (
        <ol class="pipeline">
          {shown.map(({ name, stage, description, size, is_graph }, at) => (
            <li>
              <span class="stage">{stage !== shown[at - 1]?.stage && <Prose text={stage} />}</span>
              <span class="clip" title={description ?? undefined}>
                <Link class="mono" to={{ view: "artifacts", artifact: name }}>
                  {baseName(name)}
                </Link>
                {is_graph && <Link to={{ view: "graphs", artifact: name }}>Draw</Link>}
                <span class="muted">{description?.replaceAll("`", "")}</span>
              </span>
              <span class="muted number">{formatBytes(size)}</span>
            </li>
          ))}
        </ol>
      )}
    </Batches>
  );
}
