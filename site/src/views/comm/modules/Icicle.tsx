import "./Icicle.css";
import { Await } from "../../../components/Await.tsx";
import { Button } from "../../../components/Button.tsx";
import { Select, type Option } from "../../../components/Select.tsx";
import { useShortcuts } from "../../../components/use-shortcuts.ts";
import type { IcicleCell, PassCounts } from "../../../engine/api.ts";
import { useNavigation, useQuery } from "../../../session/context.ts";
import { PASS_TITLES, PASSES } from "../../../text/collectives.ts";
import { formatCount, formatPercent, plural } from "../../../text/format.ts";
import { atModule, passFrom } from "./place.ts";

const COLOURS = 6;
/** A narrower share of the chart has no room for a name, or for a count beside it. */
const NAMED_SHARE = 0.02;
const COUNTED_SHARE = 0.07;

/** Each module as a bar under its parent's, as wide as its share of the collectives. */
export function Icicle({ passes }: { passes: PassCounts }) {
  const { place, goTo, moveTo } = useNavigation();
  const { zoom, item, collective } = place;
  const pass = passFrom(place.pass);
  const result = useQuery({ query: "comm_icicle", root: zoom, pass, collective });
  const zoomIn = () => goTo({ ...place, zoom: item });
  const showAll = () => goTo({ ...place, zoom: undefined });
  useShortcuts({ "+": zoomIn, "0": showAll });
  return (
    <section class="icicle lines" aria-label="Chart">
      <div class="inline">
        <p class="muted clip grow">
          {zoom
            ? `Collectives in ${zoom}`
            : "Width is the number of collectives. Double-click to zoom."}
        </p>
        <Button disabled={!item || item === zoom} onClick={zoomIn}>
          Zoom to selection
        </Button>
        <Button disabled={!zoom} onClick={showAll}>
          Show all
        </Button>
        <Select
          label="Pass to chart"
          value={pass ?? ""}
          options={[
            ["", "Both passes"],
            ...PASSES.filter((name) => passes[name]).map((name): Option => [
              name,
              PASS_TITLES[name],
            ]),
          ]}
          onChoose={(pass) => moveTo({ ...place, pass })}
        />
      </div>
      <Await result={result}>{({ cells }) => <Bars cells={cells} />}</Await>
    </section>
  );
}

function Bars({ cells }: { cells: IcicleCell[] }) {
  const { place, goTo } = useNavigation();
  const [root] = cells;
  if (!root) return <p class="placeholder">No such collectives ran here.</p>;
  const levels = cells.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  return (
    <div
      class="icicle-bars"
      role="img"
      aria-label={`Icicle chart of ${plural(root.weight, "collective")}. The tree has its figures.`}
      tabIndex={0}
    >
      <div style={{ "--levels": levels }}>
        {cells.map(({ fqn, name, depth, start, weight, merged, is_odd }) => {
          const more = merged > 1 ? ` and ${formatCount(merged - 1)} more` : "";
          const share = weight / root.weight;
          return (
            <div
              key={fqn}
              title={`${fqn}${more}\n${plural(weight, "collective")}, ${formatPercent(weight, root.weight)}${is_odd ? "\nThe odd one out" : ""}`}
              data-selected={fqn === place.item}
              data-odd={is_odd}
              style={{
                "--depth": depth,
                "--fill": `var(--phase-${depth % COLOURS})`,
                left: `${(100 * start) / root.weight}%`,
                width: `${100 * share}%`,
              }}
              onClick={() => goTo(atModule(place, fqn))}
              onDblClick={() => goTo({ ...place, zoom: depth === 0 ? undefined : fqn })}
            >
              {share >= NAMED_SHARE &&
                `${is_odd ? "≠ " : ""}${name}${more}${share >= COUNTED_SHARE ? ` · ${formatCount(weight)}` : ""}`}
            </div>
          );
        })}
      </div>
    </div>
  );
}
