import "./Artifacts.css";
import { Await } from "../../components/Await.tsx";
import { Filter, useFiltered } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Split } from "../../components/Split.tsx";
import type { Artifact } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { baseName, formatBytes, formatShown } from "../../text/format.ts";
import { ArtifactDetail } from "./ArtifactDetail.tsx";

const textsOf = ({ name, piece }: Artifact) => [name, piece?.title];

export function Artifacts() {
  const { artifact } = useNavigation().place;
  const list = (
    <Await result={useQuery({ query: "artifacts" })}>
      {({ artifacts }) => <ArtifactList artifacts={artifacts} />}
    </Await>
  );
  return (
    <Split view="artifacts" label="artifacts" list={list} chosen={artifact !== undefined}>
      {artifact === undefined ? (
        <Prose
          in="p"
          class="placeholder"
          text="Choose an artifact, or type its name in the filter and press Enter."
        />
      ) : (
        <ArtifactDetail name={artifact} />
      )}
    </Split>
  );
}

function ArtifactList({ artifacts }: { artifacts: Artifact[] }) {
  const { place, goTo } = useNavigation();
  const { artifact, filter } = place;
  const rows = useFiltered(artifacts, textsOf);

  function openTyped() {
    const typed = filter?.trim();
    const listed = rows.find(({ name }) => name === typed) ?? rows[0];
    // A name that is not listed may be tlparse's spelling, which the core understands.
    goTo({ view: "artifacts", artifact: listed?.name ?? typed, filter: listed && filter });
  }

  return (
    <>
      <Filter
        label="Filter, or open by name"
        count={formatShown(rows.length, artifacts.length)}
        onEnter={openTyped}
      />
      <List
        label="Artifacts, in log order"
        rows={rows}
        rowHeight={24}
        selected={rows.findIndex(({ name }) => name === artifact)}
        placeOf={({ name }) => ({ view: "artifacts", artifact: name })}
      >
        {({ name, size, piece }) => (
          <>
            <span class="clip grow" title={name}>
              <span class="muted">{name.slice(0, -baseName(name).length)}</span>
              {baseName(name)} {piece && <span class="muted">{piece.title}</span>}
            </span>
            <span class="muted number">{formatBytes(size)}</span>
          </>
        )}
      </List>
    </>
  );
}
