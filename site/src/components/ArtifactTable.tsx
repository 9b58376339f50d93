import "./ArtifactTable.css";
import type { Artifact } from "../engine/api.ts";
import { useNavigation } from "../session/context.ts";
import { baseName } from "../text/format.ts";
import { formatBytes } from "../text/units.ts";
import { Batches } from "./Batches.tsx";
import { Prose } from "./Prose.tsx";

/** Names each stage where it begins. */
export function ArtifactTable({ artifacts }: { artifacts: Artifact[] }) {
  const { hrefTo } = useNavigation();
  return (
    <Batches items={artifacts} first={60}>
      {(shown) => (
        <ol class="pipeline">
          {shown.map(({ name, stage, description, size, is_graph }, at) => (
            <li>
              <span class="stage">{stage !== shown[at - 1]?.stage && <Prose text={stage} />}</span>
              <span class="clip" title={description ?? undefined}>
                <a class="mono" href={hrefTo({ view: "artifacts", artifact: name })}>
                  {baseName(name)}
                </a>
                {is_graph && <a href={hrefTo({ view: "graphs", artifact: name })}>Draw</a>}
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
