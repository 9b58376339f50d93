import "./Placement.css";
import { Await } from "../../../components/Await.tsx";
import { Prose } from "../../../components/Prose.tsx";
import type { Layout, MeshDevice } from "../../../engine/api.ts";
import { useQuery } from "../../../session/context.ts";
import { briefPlacements } from "../../../text/collectives.ts";
import { formatCount } from "../../../text/format.ts";

interface Props {
  name: string;
  placements: string;
  mesh: string | null;
  shape?: string;
}

/** A tensor on its mesh. Each device is a box for the whole tensor, filled where it holds it. */
export function Placement({ name, placements, mesh, shape }: Props) {
  const result = useQuery({ query: "comm_layout", placements, mesh: mesh ?? undefined, shape });
  return (
    <figure class="placement">
      <figcaption class="mono" title={placements}>
        <b>{name}</b> {briefPlacements(placements)}
      </figcaption>
      <Await result={result}>
        {(layout) => (
          <>
            {layout.devices.length > 0 && <Mesh layout={layout} />}
            <Prose in="p" text={layout.sentences.join(" ")} />
          </>
        )}
      </Await>
    </figure>
  );
}

function Mesh({ layout: { mesh, device, devices, is_partial } }: { layout: Layout }) {
  const across = (devices.at(-1)?.coordinates.at(-1) ?? 0) + 1;
  const size = mesh.reduce((product, dimension) => product * (dimension.size ?? 0), 1);
  const axes = mesh.map(
    ({ name, size }, axis) =>
      `${name ?? `mesh dimension ${axis}`}: ${size ?? 2} ${axis === mesh.length - 1 ? "across" : "down"}`,
  );
  const notes = [
    device,
    size === 0 && "the true size is not in the dump",
    size > devices.length && `${devices.length} of ${formatCount(size)} drawn`,
  ];
  return (
    <>
      <div class="mesh" data-partial={is_partial} style={{ "--across": across }}>
        {devices.map((each) => (
          <div title={describe(each)}>
            <div class="tensor" role="img" aria-label={describe(each)}>
              <div style={pieceOf(each)} />
            </div>
            {across <= 4 && each.slice}
          </div>
        ))}
      </div>
      <p class="muted">{[...axes, ...notes].filter(Boolean).join(", ")}</p>
    </>
  );
}

function describe({ coordinates, cuts, slice }: MeshDevice): string {
  const pieces = cuts.map(
    ({ dimension, index, count }) => `piece ${index + 1} of ${count} along dimension ${dimension}`,
  );
  return `Device (${coordinates.join(", ")}) holds ${slice ?? (pieces.join(", ") || "all of it")}`;
}

/** The first dimension runs down, as does the earlier of two that are cut. Others run across. */
function pieceOf({ cuts }: MeshDevice) {
  const sorted = cuts.toSorted((a, b) => a.dimension - b.dimension);
  const down = sorted[0]?.dimension === 0 || sorted.length > 1 ? sorted.shift() : undefined;
  const [across] = sorted;
  const percent = (pieces: number, { count } = { count: 1 }) => `${(100 * pieces) / count}%`;
  return {
    top: percent(down?.index ?? 0, down),
    height: percent(1, down),
    left: percent(across?.index ?? 0, across),
    width: percent(1, across),
  };
}
