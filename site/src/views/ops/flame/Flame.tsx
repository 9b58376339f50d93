import "./Flame.css";
import { type Answered, Await, withAnswer } from "../../../components/Await.tsx";
import { Button, DownloadButton } from "../../../components/Button.tsx";
import { Empty } from "../../../components/Notice.tsx";
import { type Option, Select } from "../../../components/Select.tsx";
import { useShortcuts } from "../../../components/use-shortcuts.ts";
import type { Op } from "../../../engine/api.ts";
import { type Place, wholeNumber } from "../../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../../session/context.ts";
import { formatCount } from "../../../text/format.ts";
import { HOW_TO_RECORD } from "../recording.ts";
import { CallGraph } from "./CallGraph.tsx";
import { KINDS } from "./layout.ts";

const BOTTOM_UP = "bottom-up";

export const Flame = withAnswer({ query: "ops", brief: true }, Called);

function Called({ answer: { ops } }: Answered<"ops">) {
  const called = ops.filter(({ line_count }) => line_count > 0);
  if (called.length > 0) return <FlameGraph ops={called} />;
  return <Empty text="This log has no stacks of calls." notes={[HOW_TO_RECORD]} />;
}

function FlameGraph({ ops }: { ops: Op[] }) {
  const { engine } = useLog();
  const { place, goTo } = useNavigation();
  const { item, tab, frames, zoom, process } = place;
  const options = { op: item, bottom_up: tab === BOTTOM_UP, all_frames: frames === "all" };
  const result = useQuery({ query: "op_flame", ...options, root: wholeNumber(zoom) });
  // A bar's number holds only within one graph.
  const show = (change: Place) => goTo({ ...place, zoom: undefined, ...change });
  useShortcuts({ "0": () => show({}) });
  return (
    <>
      <div class="toolbar flame-controls">
        <Select
          label="Operator"
          value={item ?? ""}
          options={[
            ["", "All operators"],
            ...ops.map(({ name, count }): Option => [name, `${name} (${formatCount(count)})`]),
          ]}
          onChoose={(item) => show({ item: item || undefined })}
        />
        <Button aria-pressed={!options.bottom_up} onClick={() => show({ tab: undefined })}>
          Top-down
        </Button>
        <Button aria-pressed={options.bottom_up} onClick={() => show({ tab: BOTTOM_UP })}>
          Bottom-up
        </Button>
        <label class="inline">
          <input
            type="checkbox"
            checked={options.all_frames}
            onChange={() => show({ frames: options.all_frames ? undefined : "all" })}
          />
          Frames of plumbing
        </label>
        <span class="grow" />
        <Button disabled={!zoom} onClick={() => show({})}>
          Show all
        </Button>
        <DownloadButton
          label="Folded stacks"
          name="stacks.folded"
          bytes={() => engine.query({ query: "folded_stacks", process, ...options })}
        />
      </div>
      <p class="links muted flame-legend">
        <span class="grow">
          Width is the number of calls. Click a bar to zoom to it, and to see those too thin to
          draw.
        </span>
        {Object.entries(KINDS).map(([kind, title]) => (
          <span key={kind} data-kind={kind}>
            {title}
          </span>
        ))}
      </p>
      <Await result={result}>
        {(flame) => (
          <CallGraph
            flame={flame}
            onZoom={(id) => {
              if (!result.stale && id !== flame.root)
                show({ zoom: id > 0 ? String(id) : undefined });
            }}
          />
        )}
      </Await>
    </>
  );
}
